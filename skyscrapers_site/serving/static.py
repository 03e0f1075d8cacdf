"""Static files, served under a prefix that changes whenever any of them does.

Modules import each other by relative path, so one prefix versions the whole graph with no build
step, and browsers may keep every file for ever.
"""

import gzip
import hashlib
import shutil
import tempfile
from functools import cache
from pathlib import Path
from typing import cast

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from rcssmin import cssmin
from rjsmin import jsmin
from servestatic import ServeStaticASGI

from play.live.asgi import App

_COMPRESSED = {".css", ".js", ".svg", ".json"}
_OUR_FOLDERS = {"play", "site"}  # Others' scripts keep their comments, which hold their licences.
_VERSIONS_KEPT = 3  # Open pages, and processes not yet upgraded, still ask for older ones.
_MINIFIERS = {".js": jsmin, ".css": cssmin}


class VersionedStorage(StaticFilesStorage):
    def __init__(self) -> None:
        super().__init__(settings.STATIC_ROOT / version(), f"{settings.STATIC_URL}{version()}/")


@cache
def sources() -> dict[str, Path]:
    found: dict[str, Path] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list(["*.map", ".*"]):
            found.setdefault(name, Path(storage.path(name)))
    return found


@cache
def version() -> str:
    digest = hashlib.sha256()
    for name, path in sorted(sources().items()):
        digest.update(name.encode() + path.read_bytes())
    return digest.hexdigest()[:12]


def collect() -> None:
    """Lay out this version's files. Processes may do so at once: the first rename wins."""
    root: Path = settings.STATIC_ROOT
    target = root / version()
    if target.exists():
        return
    root.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=root.parent) as scratch:
        draft = Path(scratch, "static")
        for name, source in sources().items():
            copy = draft / name
            copy.parent.mkdir(parents=True, exist_ok=True)
            content = source.read_bytes()
            if copy.suffix in _MINIFIERS and Path(name).parts[0] in _OUR_FOLDERS:
                content = _MINIFIERS[copy.suffix](content)
            copy.write_bytes(content)
            if copy.suffix in _COMPRESSED:
                Path(f"{copy}.gz").write_bytes(gzip.compress(content, mtime=0))
        try:
            draft.rename(target)
        except OSError:
            if not target.exists():
                raise
    versions = sorted(root.glob("[0-9a-f]" * 12), key=lambda path: path.stat().st_mtime)
    for old in versions[:-_VERSIONS_KEPT]:
        shutil.rmtree(old, ignore_errors=True)


def with_static_files(app: App) -> App:
    collect()
    served = ServeStaticASGI(
        app, settings.STATIC_ROOT, settings.STATIC_URL, immutable_file_test=lambda *_: True
    )
    return cast(App, served)
