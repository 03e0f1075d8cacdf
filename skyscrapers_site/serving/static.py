"""Static files, served under a prefix that changes whenever any of them does.

They are bundled, minified and compressed when a server first starts, so nobody runs a build, and
browsers may keep every file for ever.
"""

import gzip
import hashlib
import posixpath
import shutil
import tempfile
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.utils.translation import get_language
from rcssmin import cssmin
from rjsmin import jsmin
from servestatic import ServeStaticASGI

from play.live.asgi import App, Receive, Scope, Send, header
from skyscrapers_site.languages import catalogues, scripts
from skyscrapers_site.serving import bundling

_COMPRESSED = {".css", ".js", ".svg", ".json"}
# Others' files stay as they are, with the comments that hold their licences.
_OUR_FOLDERS = ("play/", "puzzles/", "site/")
_OUR_APPS = ("play", "puzzles", "skyscrapers_site")
_LIST = "files.txt"
_VERSIONS_KEPT = 3  # Open pages, and processes not yet upgraded, still ask for older ones.


class VersionedStorage(StaticFilesStorage):
    def __init__(self) -> None:
        super().__init__(settings.STATIC_ROOT / version(), f"{settings.STATIC_URL}{version()}/")
        self._address_of = lru_cache(1024)(super().url)  # joining a URL is slow

    def names(self) -> list[str]:
        """Every file for the active language. A module is in its bundles, and has no address."""
        collect()
        listed = _in_language(_LIST, _active_language())
        return Path(self.path(listed)).read_text("utf-8").splitlines()

    def url(self, name: str | None) -> str:
        if name in _scripts_of_pages():
            name = _in_language(str(name), _active_language())
        return self._address_of(name)


@cache
def _catalogues() -> dict[str, Path]:
    """Of each language that has scripts of its own."""
    compiled = {
        code: catalogues.path_in(Path(folder), code, "djangojs", "mo")
        for code, _ in settings.LANGUAGES
        for folder in settings.LOCALE_PATHS
    }
    return {code: path for code, path in compiled.items() if path.exists()}


def _active_language() -> str:
    code = get_language()
    return code if code in _catalogues() else ""


def _in_language(name: str, code: str) -> str:
    stem, suffix = posixpath.splitext(name)
    return f"{stem}.{code}{suffix}" if code else name


@cache
def sources() -> dict[str, Path]:
    found: dict[str, Path] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list(["*.map", ".*"]):
            found.setdefault(Path(name).as_posix(), Path(storage.path(name)))
    return found


@cache
def _scripts_of_pages() -> list[str]:
    """Those that a template names."""
    folders = (Path(apps.get_app_config(app).path) for app in _OUR_APPS)
    templates = "".join(t.read_text("utf-8") for folder in folders for t in folder.rglob("*.html"))
    return sorted(name for name in sources() if name.endswith(".js") and name in templates)


@cache
def version() -> str:
    digest = hashlib.sha256(str(_scripts_of_pages()).encode())
    builders = [("", Path(path)) for path in (__file__, bundling.__file__, scripts.__file__)]
    for name, path in [*sorted(sources().items()), *_catalogues().items(), *builders]:
        digest.update(name.encode() + path.read_bytes())
    return digest.hexdigest()[:12]


def _build() -> dict[str, bytes]:
    files = {name: path.read_bytes() for name, path in sources().items()}
    ours = [name for name in files if name.startswith(_OUR_FOLDERS)]
    modules = {name: files.pop(name) for name in ours if name.endswith(".js")}
    files |= {name: _joined_styles(name) for name in ours if name.endswith(".css")}
    shared = list(files)
    for code, catalogue in [("", None), *_catalogues().items()]:
        worded = scripts.translated(modules, catalogue) if catalogue else modules
        bundles = bundling.bundle(worded, _scripts_of_pages())
        # A bundle that is loaded on demand is named by its content, so it needs no suffix.
        for name, text in bundles.items():
            address = _in_language(name, code) if name in _scripts_of_pages() else name
            files.setdefault(address, jsmin(text))
        files[_in_language(_LIST, code)] = "\n".join(sorted([*shared, *bundles])).encode()
    return files


def _joined_styles(name: str) -> bytes:
    """A stylesheet, with the sheets that it imports in place of its `@import "…";` rules."""
    folder, imported = posixpath.dirname(name), b""
    styles: bytes = cssmin(sources()[name].read_bytes())
    while styles.startswith(b'@import "'):
        address, _, styles = styles.removeprefix(b'@import "').partition(b'";')
        other = posixpath.normpath(posixpath.join(folder, address.decode()))
        part = _joined_styles(other)
        if b"url(" in part and posixpath.dirname(other) != folder:
            raise bundling.BundlingError(f"{other} has a url(), so import it from its own folder.")
        imported += part
    return imported + styles


def collect() -> None:
    """Lay out this version's files. Processes may do so at once: the first rename wins."""
    root: Path = settings.STATIC_ROOT
    target = root / version()
    if target.exists():
        return
    root.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=root) as scratch:
        draft = Path(scratch, "static")
        for name, content in _build().items():
            copy = draft / name
            copy.parent.mkdir(parents=True, exist_ok=True)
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
    """Each file is read from the disk once. After that its answer is sent again from memory."""
    collect()
    served = ServeStaticASGI(
        app, settings.STATIC_ROOT, settings.STATIC_URL, immutable_file_test=lambda *_: True
    )
    answers: dict[tuple[str, bytes], list[Any]] = {}

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"] not in served.files or not _wants_whole_file(scope):
            await served(scope, receive, send)
            return
        encoding = b"gzip" if "gzip" in header(scope, b"accept-encoding") else b"identity"
        key = (scope["path"], encoding)
        if key not in answers:
            messages: list[Any] = []

            async def keep(message: Any) -> None:
                messages.append(message)

            await served({**scope, "headers": [(b"accept-encoding", encoding)]}, receive, keep)
            answers[key] = messages
        for message in answers[key]:
            await send(message)

    return application


def _wants_whole_file(scope: Scope) -> bool:
    conditions = (name == b"range" or name.startswith(b"if-") for name, _ in scope["headers"])
    return scope["method"] == "GET" and not any(conditions)
