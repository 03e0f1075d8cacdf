"""The wheel, installed away from the checkout, is the whole product."""

import os
import re
import subprocess
import sys
import sysconfig
import venv
import zipfile

import pytest

from play.models import Solve
from tests import samples
from tests.languages import SHIPPED, shipped_words
from tests.sites import ROOT, Site

PACKAGES = ("skyscrapers_site", "play", "puzzles")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_every_source_file(wheel):
    files = (path for package in PACKAGES for path in (ROOT / package).rglob("*") if path.is_file())
    wanted = {path.relative_to(ROOT).as_posix() for path in files if path.suffix != ".pyc"}
    with zipfile.ZipFile(wheel) as archive:
        assert wanted <= set(archive.namelist())


def test_the_installed_command_serves_a_game_and_every_language(wheel, tmp_path, running, bot):
    home = tmp_path / "elsewhere"
    venv.create(home, symlinks=os.name == "posix")
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    python = home / paths["scripts"] / "python"
    pip = [sys.executable, "-m", "pip", "--python", python]
    subprocess.run([*pip, "install", "--no-deps", "--no-index", wheel], check=True)
    # The libraries are borrowed, to need no network. A path added so does not lead to the checkout.
    (home / paths["purelib"] / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    where = [python, "-I", "-c", "import play; print(play.__file__)"]
    assert subprocess.check_output(where, text=True).startswith(str(home))

    env = {"SKYSCRAPERS_STATIC_DIR": "", "PATH": paths["scripts"]}  # so no Node or gettext
    command = [home / paths["scripts"] / "skyscrapers"]
    (site,) = running(Site(tmp_path / "data", env, worker=True, command=command))
    made = samples.sample()
    player = bot(site).open(made, "solo")
    assert player.move("hint")["type"] == "hinted"
    assets = re.findall(r'"(/static/[^"]+)"', player.get(f"/g/{player.code}/").text)
    assert {player.get(asset).status for asset in assets} == {200}
    for code in SHIPPED:
        page = player.get(f"/g/{player.code}/", headers={"Accept-Language": code}).text
        assert shipped_words(code)["Hints and messages"] in page
        scripts = "".join(player.get(path).text for path in re.findall(r'src="(.+?\.js)"', page))
        assert shipped_words(code, "djangojs")["Select a cell first."] in scripts
    player.fill(samples.blanks(made))
    player.until_phase("over")
    assert Solve.objects.count() == 1
