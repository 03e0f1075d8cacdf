import re
import shlex
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection

from play.models import Solve
from tests import samples
from tests.sites import ROOT, Site


def everything(site):
    with site.database():
        models = apps.get_models(include_auto_created=True)
        return {model: list(model._base_manager.order_by("pk").values()) for model in models}


def succeeds(site, *arguments):
    done = site.run(*map(str, arguments))
    assert done.returncode == 0, done.stderr


def is_refused_while_it_runs(site, backup):
    refused = site.run("restore", str(backup), "--replace")
    assert (refused.returncode, "Stop them all first" in refused.stderr) == (1, True)


def test_a_site_moves_from_sqlite_to_postgresql_and_back(
    new_site, postgres, running, bot, tmp_path
):
    small = new_site()
    made = samples.sample()
    player = bot(small).open(made, "coop")
    player.ask("rename", name="Zoë 摩天楼")
    player.fill(samples.blanks(made))
    samples.stored()
    player.ask("again")
    player.until(lambda: player.state["game"]["number"] == 2)
    player.move("fill_notes")
    board = player.connect().board
    player.close()
    succeeds(small, "backup", tmp_path / "first")  # while it runs
    connection.close()  # or this test would count as a user of the database
    is_refused_while_it_runs(small, tmp_path / "first")
    small.kill()
    assert (tmp_path / "first").stat().st_mode & 0o077 == 0

    large = Site(tmp_path / "large", {"DATABASE_URL": postgres.url(postgres.new_database())})
    succeeds(large, "restore", tmp_path / "first")
    assert everything(large) == everything(small)
    (player.site,) = running(large)
    assert player.connect().board == board  # with the cookie that they had
    other = bot(large).open(made, "solo")  # new rows get new ids
    other.fill(samples.blanks(made))
    other.until_phase("over")
    player.close()
    other.close()
    succeeds(large, "backup", tmp_path / "second")
    connection.close()
    is_refused_while_it_runs(large, tmp_path / "first")
    large.kill()

    refused = small.run("restore", str(tmp_path / "second"))
    assert (refused.returncode, "--replace" in refused.stderr) == (1, True)
    succeeds(small, "restore", tmp_path / "second", "--replace")
    succeeds(large, "restore", tmp_path / "second", "--replace")
    assert everything(small) == everything(large)
    assert len(everything(small)[Solve]) == 2


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("missing", "no file"),
        ("text", "not a whole"),
        ("cut short", "not a whole"),
        ("later", "later release"),
    ],
)
def test_a_bad_backup_is_refused_by_cause(tmp_path, migrated_sqlite, damage, cause):
    whole, path = migrated_sqlite.read_bytes(), tmp_path / "backup"
    contents = {"text": b"hello\n" * 99, "cut short": whole[: len(whole) // 2], "later": whole}
    if damage in contents:
        path.write_bytes(contents[damage])
    if damage == "later":
        with closing(sqlite3.connect(path)) as file, file:
            file.execute("INSERT INTO django_migrations VALUES (NULL, 'play', '9999_next', '')")
    with pytest.raises(CommandError, match=cause):
        call_command("restore", path, "--replace")


def test_a_backup_never_overwrites(tmp_path):
    (tmp_path / "precious").write_text("kept")
    with pytest.raises(CommandError, match="exists"):
        call_command("backup", tmp_path / "precious")
    assert (tmp_path / "precious").read_text() == "kept"


# Stands in for Compose: the folder `volume` is the container's /data.
DOCKER = r"""
docker() {
  case $2 in
    exec) shift 4; "${@/#\/data/volume}" ;;
    cp) cp "${3/#worker:\/data/volume}" "$4" ;;
  esac
}
"""


@pytest.mark.skipif(sys.platform == "win32", reason="The recipe is for a Unix shell")
def test_the_manuals_compose_recipe_copies_a_new_backup_each_time(tmp_path, migrated_sqlite):
    manual = (ROOT / "docs/deploying.md").read_text("utf-8")
    (recipe,) = [block for block in re.findall(r"```sh\n(.*?)```", manual, re.S) if " cp " in block]
    site = Site(tmp_path / "volume")
    database = shutil.copy(migrated_sqlite, site.folder)
    script = f'{DOCKER}\nskyscrapers() {{ {shlex.join(site.command)} "$@"; }}\n{recipe}'
    for run in (1, 2):
        with closing(sqlite3.connect(database)) as file:
            file.execute(f"PRAGMA user_version = {run}")
        subprocess.run(["bash", "-c", script], cwd=tmp_path, env=site.env, check=True)
        with closing(sqlite3.connect(max(tmp_path.glob("*.backup")))) as file:
            assert file.execute("PRAGMA user_version").fetchone() == (run,)
    assert list(site.folder.glob("*.backup")) == []
