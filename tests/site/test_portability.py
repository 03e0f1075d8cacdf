"""What other systems, and a clone with nothing beside it, need from the project."""

import ast
import os
import shutil
import subprocess
import sys
import tomllib

import pytest
from django.db import connection
from packaging.requirements import Requirement

from tests.sites import ROOT

UNIX_ONLY = {"fcntl", "grp", "posix", "pty", "pwd", "resource", "syslog", "termios", "tty"}


@pytest.mark.django_db
def test_sqlite_syncs_each_commit_through_the_drives_cache():
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)


def imported_at_the_top(path):
    for node in ast.parse(path.read_bytes()).body:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


@pytest.mark.parametrize("folder", ["skyscrapers_site", "play", "puzzles", "tests"])
def test_no_module_begins_by_importing_what_windows_lacks(folder):
    paths = (ROOT / folder).rglob("*.py")
    assert [path for path in paths if UNIX_ONLY.intersection(imported_at_the_top(path))] == []


@pytest.mark.parametrize(
    ("system", "machine", "wanted"),
    [
        ("win32", "ARM64", False),
        ("win32", "AMD64", True),
        ("darwin", "arm64", True),
        ("linux", "aarch64", True),
    ],
)
def test_psycopgs_binary_is_asked_for_only_where_it_is_built(system, machine, wanted):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    platform = {"sys_platform": system, "platform_machine": machine}
    extras = {
        extra
        for needed in map(Requirement, project["dependencies"])
        if needed.name == "psycopg" and (not needed.marker or needed.marker.evaluate(platform))
        for extra in needed.extras
    }
    assert extras == ({"pool", "binary"} if wanted else {"pool"})


@pytest.mark.skipif(sys.platform == "win32", reason=".ci/run is for Debian")
@pytest.mark.parametrize("has_corpus", [False, True])
def test_ci_names_the_corpus_only_if_it_is_there(tmp_path, has_corpus):
    shutil.copytree(ROOT / ".ci", tmp_path / "clone/.ci")
    if has_corpus:
        (tmp_path / "shared/corpus").mkdir(parents=True)
    for program, script in [("dpkg", "true"), ("make", 'echo "${SKYSCRAPERS_CORPUS-unset}"')]:
        (tmp_path / program).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / program).chmod(0o700)
    env = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    seen = subprocess.check_output([tmp_path / "clone/.ci/run"], env=env, text=True)
    expected = f"{tmp_path}/clone/../shared/corpus" if has_corpus else "unset"
    assert seen.splitlines() == [expected, expected]


def test_in_ci_only_the_tests_that_read_the_corpus_may_skip(tmp_path):
    (tmp_path / "conftest.py").write_text("from tests.conftest import pytest_runtest_makereport")
    (tmp_path / "test_skips.py").write_text(
        "import pytest\n"
        "from tests import corpus\n"
        "@corpus.needs_corpus\n"
        "def test_puzzles(): pass\n"
        "@corpus.needs_inputs\n"
        "def test_inputs(): pass\n"
        "def test_tool(): pytest.skip('Redis is not installed')\n"
    )
    env = os.environ | {"SKYSCRAPERS_NO_SKIPS": "1", "SKYSCRAPERS_CORPUS": ""}
    options = ["-c", ROOT / "pyproject.toml", "-p", "no:cacheprovider"]
    command = [sys.executable, "-m", "pytest", *options, tmp_path]
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert "1 failed, 2 skipped" in done.stdout, done.stdout + done.stderr
