"""Pages a second, beside release 0.1.0's. Both start from one database, which that release made."""

import io
import shutil
import subprocess
import sys
import tarfile
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks.live import report, stage
from benchmarks.pages.visitor import read_for
from tests.sites import ROOT, Site

RELEASE = "e2a44c0"
ONLY_ITS_PACKAGES = ("pydyf", "python-bidi")  # It imports these, and shares the rest with us.
READERS, SECONDS, ROUNDS = 8, 1.5, 3


async def main_pages(database: str) -> None:
    if database != "sqlite":
        return
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        _unpack_release(folder / "code")
        command = [sys.executable, str(folder / "code/manage.py")]
        old = Site(folder / "old", stage.UNBOUNDED, command=command)
        new = Site(folder / "new", stage.UNBOUNDED)
        old.run("migrate", check=True)
        scene = Path(__file__).with_name("scene.py").read_text("utf-8")
        made = old.run("shell", "--no-imports", "-c", scene, cwd=folder / "code")
        assert not made.returncode, made.stderr
        code, *sessions = made.stdout.split()
        shutil.copytree(old.folder, new.folder, dirs_exist_ok=True)
        new.run("migrate", check=True)
        for site in (old, new):
            stack.callback(site.kill)
            site.start()
        # Half have solved a daily, and half have no cookie. In the room, those become guests.
        readers = sessions[: READERS // 2] + [""] * (READERS // 2)
        for path in ("/", "/daily/", f"/g/{code}/", "/leaderboards/"):
            rates: dict[Site, list[float]] = {old: [], new: []}
            for seconds in (0.2, *[SECONDS] * ROUNDS):
                for site, measured in rates.items():
                    measured.append(await read_for(seconds, site.port, path, readers))
            before, now = (median(measured[1:]) for measured in rates.values())
            figures = f"{now:.0f} against {before:.0f}: {now / before:.1f}×"
            name = path.replace(code, "<code>")
            report.row(f"Pages a second at {name}", figures, "3× the release's", now >= 3 * before)


def _unpack_release(folder: Path) -> None:
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    install = ["install", "-c", "requirements.lock", "--target", ".", *ONLY_ITS_PACKAGES]
    subprocess.run(
        [sys.executable, "-m", "pip", *install], cwd=folder, check=True, capture_output=True
    )
