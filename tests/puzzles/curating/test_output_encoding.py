"""Commands write UTF-8, whatever encoding the system gives their output."""

import os
import subprocess
import sys
from pathlib import Path

from puzzles import formats
from tests import samples

MANAGE = Path(__file__).parents[3] / "manage.py"
TITLE = "東京 Łódź"


def test_a_title_survives_a_windows_code_page(tmp_path):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("SKYSCRAPERS", "DJANGO"))}
    env = inherited | {"SKYSCRAPERS_DATA_DIR": str(tmp_path), "PYTHONIOENCODING": "cp1252"}

    def run(*arguments, text=""):
        command = [sys.executable, MANAGE, *arguments]
        return subprocess.run(command, input=text.encode(), capture_output=True, env=env)

    assert run("migrate").returncode == 0
    text = formats.write(formats.Entry(samples.sample().puzzle, TITLE), "text")
    assert f"“{TITLE}”: Unique" in run("import_puzzles", "-", text=text).stdout.decode()
    assert formats.read_one(run("export_puzzles").stdout).title == TITLE
    assert f"“{TITLE}” is not a puzzle" in run("solve", text=TITLE).stderr.decode()
