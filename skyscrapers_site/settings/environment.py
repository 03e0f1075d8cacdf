"""Reading settings from the environment.

A bad value falls back to its default and is noted in `problems`, which a system check reports. So
commands that need no site, such as `solve`, still run, and an operator sees every problem at once.
"""

import os
import re
import secrets
from collections.abc import Callable
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import dj_database_url
from filelock import FileLock

from skyscrapers_site.languages import catalogues

T = TypeVar("T")

_USUAL_PORTS = {"http": 80, "https": 443}
_SUB_PATH = r"(/[A-Za-z0-9_~-][A-Za-z0-9._~-]*)*"
_TAKEN_COOKIES = ("csrftoken", "messages")

problems: list[str] = []


def read(name: str, parse: Callable[[str], T], default: T, remedy: str = "") -> T:
    text = os.environ.get(name, "").strip()
    if not text:
        return default
    try:
        return parse(text)
    except (ValueError, LookupError, OSError):
        # The value is left out: it may hold a password.
        problems.append(f"{name} is not valid. {remedy}")
        return default


def flag(name: str, default: bool = False) -> bool:
    words = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}
    return read(name, lambda text: words[text.lower()], default, "Set it to 1 or 0.")


def number(name: str, default: int) -> int:
    def positive(text: str) -> int:
        if int(text) < 1:
            raise ValueError
        return int(text)

    return read(name, positive, default, "Set it to a whole number above 0.")


def words(text: str) -> tuple[str, ...]:
    return tuple(text.replace(",", " ").split())


def networks(text: str) -> tuple[IPv4Network | IPv6Network, ...]:
    return tuple(ip_network(word, strict=False) for word in words(text))


def time_zone(text: str) -> str:
    return ZoneInfo(text).key


def site_address(text: str) -> tuple[str, str]:
    """The origin, and the sub-path without its last slash."""
    url = urlsplit(text)
    path = url.path.rstrip("/")
    if url.scheme not in _USUAL_PORTS or url.query or not re.fullmatch(_SUB_PATH, path):
        raise ValueError
    return origin(url.scheme, *host(url.netloc)), path


def hosts(text: str) -> tuple[tuple[str, int | None], ...]:
    """Each may be typed as a whole address."""
    return tuple(host(word.rpartition("://")[2].rstrip("/")) for word in words(text))


def host(text: str) -> tuple[str, int | None]:
    """The name as a browser sends it, and any port. A dot before a name admits its subdomains."""
    url = urlsplit(f"//{text}")
    if not url.hostname or url.netloc != text or url.username:
        raise ValueError
    name = url.hostname if url.hostname.isascii() else url.hostname.encode("idna").decode()
    return f"[{name}]" if ":" in name else name, url.port


def origin(scheme: str, name: str, port: int | None) -> str:
    return f"{scheme}://{name}" + ("" if port in (None, _USUAL_PORTS[scheme]) else f":{port}")


def origins(site_url: str, others: tuple[tuple[str, int | None], ...]) -> list[str]:
    """Where the site's pages may be. A further name has the site's port, unless it gives one."""
    site = urlsplit(site_url)
    named = [(name, port or site.port) for name, port in others if name[0] not in ".*"]
    found = [origin(site.scheme or "http", name, port) for name, port in named]
    return [site_url, *found] if site_url else found


def cookie_name(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z][\w-]*", text, re.ASCII) or text in _TAKEN_COOKIES:
        raise ValueError
    return text


def folder(text: str) -> Path:
    path = Path(text).expanduser().absolute()
    if not path.is_dir():
        raise ValueError
    return path


def languages(own: Path, cache: Path) -> tuple[list[tuple[str, str]], list[Path]]:
    try:
        return catalogues.prepare([catalogues.SHIPPED, own], cache)
    except catalogues.CatalogueError as error:
        problems.append(str(error))
    except OSError as error:
        problems.append(f"Cannot compile the translations: {error}")
    return catalogues.prepare([], cache)


def redis_url(text: str) -> str:
    url = urlsplit(text)
    if url.scheme not in ("redis", "rediss", "unix") or url.port == 0:
        raise ValueError
    return text


def long_secret(text: str) -> str:
    if len(text) < 32:
        raise ValueError
    return text


def sqlite(path: Path | str) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,  # A new connection reads the whole schema again.
        "OPTIONS": {
            # IMMEDIATE takes the write lock up front. FULL syncs each commit to the disk, so an
            # acknowledged move also survives a power cut. On macOS an ordinary sync leaves the
            # data in the drive's cache, so it takes fullfsync too, which other systems ignore.
            "transaction_mode": "IMMEDIATE",
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
            "timeout": 20,
        },
    }


def database(text: str) -> dict[str, Any]:
    config: dict[str, Any] = {**dj_database_url.parse(text, conn_health_checks=True)}
    if config["ENGINE"].endswith("sqlite3"):
        return sqlite(config["NAME"])
    if not config["ENGINE"].endswith("postgresql"):
        raise ValueError
    # A short reconnect_timeout restarts the pool's growing delay, so that it finds a database that
    # has come back within seconds.
    # `serve` is two processes, so eight of it and a worker stay within PostgreSQL's default of 100.
    pool = {"min_size": 1, "max_size": 5, "timeout": 5, "reconnect_timeout": 3}
    # By the kernel's defaults, a commit would wait for hours on a machine that has vanished.
    timeouts = {"connect_timeout": 5, "keepalives_idle": 5, "keepalives_interval": 5}
    timeouts |= {"keepalives_count": 2, "tcp_user_timeout": 15_000}
    name = {"application_name": f"skyscrapers {secrets.token_hex(4)}"}  # `restore` looks for others
    config["OPTIONS"] = {"pool": pool, **timeouts, **name, **config.get("OPTIONS", {})}
    return config


def stored_secret_key(folder: Path) -> str:
    """The secret key in the data folder, made on first use."""
    path = folder / "secret_key"
    try:
        if not path.exists():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(folder / "setup.lock"):
                if not path.exists():
                    draft = path.with_suffix(".new")
                    draft.touch(mode=0o600)
                    draft.write_text(secrets.token_urlsafe(48))
                    draft.replace(path)
        return path.read_text().strip()
    except OSError as error:
        problems.append(unwritable(folder, error))
        return secrets.token_urlsafe(48)


def unwritable(folder: Path, error: OSError) -> str:
    return (
        f"Cannot write to the data folder {folder} ({error.strerror}). "
        "Set SKYSCRAPERS_DATA_DIR to a folder that you can write to."
    )
