"""Django's settings, from the environment. docs/deploying.md lists the variables."""

import logging
from ipaddress import IPv4Network, IPv6Network
from pathlib import Path
from urllib.parse import urlsplit

import django_stubs_ext
from platformdirs import user_data_path

import play
from skyscrapers_site.accounts import settings as accounts
from skyscrapers_site.accounts.settings import *  # noqa: F403
from skyscrapers_site.settings import environment as env

django_stubs_ext.monkeypatch()  # lets Django's classes take type arguments

ENVIRONMENT_PROBLEMS = env.problems

# This site

DEBUG = env.flag("SKYSCRAPERS_DEBUG")
DATA_DIR = env.read(
    "SKYSCRAPERS_DATA_DIR",
    lambda text: Path(text).expanduser().absolute(),
    user_data_path("skyscrapers", appauthor=False),
)
SECRET_KEY = env.read(
    "SKYSCRAPERS_SECRET_KEY", env.long_secret, "", "Use 50 or more random characters."
) or env.stored_secret_key(DATA_DIR)
# The origin alone, and any sub-path, such as "/puzzles". Every route begins with that.
SITE_URL, SITE_PATH = env.read(
    "SKYSCRAPERS_URL",
    env.site_address,
    ("", ""),
    "Give the site's address, such as https://example.org or https://example.org/puzzles.",
)
_hosts = env.read(
    "SKYSCRAPERS_HOSTS", env.hosts, env.hosts(""), "List names, like example.org, school.lan:8080."
)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *(name for name, _ in _hosts)]
if SITE_URL:
    ALLOWED_HOSTS.append(env.host(urlsplit(SITE_URL).netloc)[0])
TRUSTED_PROXIES: tuple[IPv4Network | IPv6Network, ...] = env.read(
    "SKYSCRAPERS_TRUSTED_PROXIES",
    env.networks,
    env.networks(""),
    "List addresses or networks, like 10.0.0.0/8.",
)
METRICS_TOKEN = env.read(
    "SKYSCRAPERS_METRICS_TOKEN", env.long_secret, "", "Use 32 or more random characters."
)
TIME_ZONE = env.read(
    "SKYSCRAPERS_TIME_ZONE", env.time_zone, "UTC", "Name an IANA zone, such as Europe/Vienna."
)
DAILY_LINEUP = env.read("SKYSCRAPERS_DAILY_LINEUP", str, "")
STARTER_PATH = env.flag("SKYSCRAPERS_STARTER_PATH", default=True)
GROUP_MAKERS = env.read("SKYSCRAPERS_GROUP_MAKERS", str, "")
HOST_AWAY_SECONDS = env.number("SKYSCRAPERS_HOST_AWAY_SECONDS", 60)
MESSAGES_PER_SECOND = env.number("SKYSCRAPERS_MESSAGES_PER_SECOND", 40)
ADDRESS_LIMIT_SCALE = env.number("SKYSCRAPERS_ADDRESS_LIMIT_SCALE", 1)

# Storage

DATABASES = {
    "default": env.read(
        "DATABASE_URL",
        env.database,
        env.sqlite(DATA_DIR / "skyscrapers.sqlite3"),
        "Use the form postgres://user:password@host:5432/name.",
    )
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# In the database, so that every process shares it and it outlives Redis.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    },
    # For `{% cache %}`. It is in memory, so that a new release starts with none of the old one's.
    "template_fragments": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "KEY_FUNCTION": "skyscrapers_site.template_loading.fragment_key",
    },
}

REDIS_URL = env.read("REDIS_URL", env.redis_url, "", "Use the form redis://host:6379/0.")
CHANNEL_LAYERS = {}
if REDIS_URL:
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        # Redis's pub/sub ignores the database number, so the prefix keeps sites apart.
        "CONFIG": {"hosts": [REDIS_URL], "prefix": f"skyscrapers{urlsplit(REDIS_URL).path}"},
    }

TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend"}}
# What `serve` and `worker` keep running.
BACKGROUND_COMMANDS = [
    ["stock"],
    ["run_schedule"],
    ["db_worker", "--no-reload", "--no-startup-delay"],
]

# Django

INSTALLED_APPS = [
    "skyscrapers_site",
    "skyscrapers_site.accounts",
    "skyscrapers_site.branding",
    "play",
    "puzzles",
    *accounts.ACCOUNTS_APPS,
    "django_tasks",
    "django_tasks_db",
    "skyscrapers_site.admin_site.apps.AdminSiteConfig",  # django.contrib.admin, with our site
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "skyscrapers_site.health.answer_probes",
    "skyscrapers_site.caching.NeverCacheByDefault",
    "skyscrapers_site.serving.wrong_setups.name_faults",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "skyscrapers_site.branding.loading.keep_fresh",
    "skyscrapers_site.branding.search_engines.mark_unlisted",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "play.web.refusals.RefusalMiddleware",
    *accounts.ACCOUNTS_MIDDLEWARE,
]

ROOT_URLCONF = "skyscrapers_site.urls"
ASGI_APPLICATION = "skyscrapers_site.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # Each of play's features keeps its templates beside its views.
        "DIRS": sorted(Path(play.__file__).parent.glob("*/templates")),
        "OPTIONS": {
            "loaders": [
                (
                    "skyscrapers_site.template_loading.Loader",
                    [
                        "django.template.loaders.filesystem.Loader",
                        "django.template.loaders.app_directories.Loader",
                    ],
                )
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

STATIC_URL = f"{SITE_PATH}/static/"
STATIC_ROOT = env.read("SKYSCRAPERS_STATIC_DIR", Path, DATA_DIR / "static")
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "skyscrapers_site.serving.static.VersionedStorage"},
}

LANGUAGE_CODE = "en"
LOCALE_DIR = env.read("SKYSCRAPERS_LOCALE_DIR", env.folder, DATA_DIR / "locale", "Name a folder.")
LANGUAGES, LOCALE_PATHS = env.languages(LOCALE_DIR, STATIC_ROOT / "locale")

# Security

SESSION_ENGINE = "skyscrapers_site.accounts.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60  # a guest's cookie is all that ties them to their games
SESSION_COOKIE_NAME = env.read(
    "SKYSCRAPERS_SESSION_COOKIE",
    env.cookie_name,
    "sessionid",
    "Use a name of its own, of letters, digits, hyphens and underscores.",
)
SESSION_COOKIE_PATH = CSRF_COOKIE_PATH = LANGUAGE_COOKIE_PATH = f"{SITE_PATH}/"
CSRF_TRUSTED_ORIGINS = env.origins(SITE_URL, _hosts)
CSRF_FAILURE_VIEW = "skyscrapers_site.serving.wrong_setups.csrf_failure"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "frame-ancestors": ["'none'"],
    }
}
if SITE_URL.startswith("https:"):
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = not SITE_PATH
    if SITE_PATH:  # The host's subdomains are then not ours to decide for.
        SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

LOG_FORMAT = env.read(
    "SKYSCRAPERS_LOG_FORMAT",
    {"text": "text", "json": "json"}.__getitem__,
    "text",
    "Use text or json.",
)
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
        "json": {"()": "skyscrapers_site.serving.logs.JsonFormatter"},
    },
    # The task worker sets its loggers' levels itself, so only a filter can quieten it.
    "filters": {"warnings_only": {"()": lambda: lambda record: record.levelno >= logging.WARNING}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": LOG_FORMAT}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        **{name: {"filters": ["warnings_only"]} for name in ("django_tasks", "django_tasks_db")},
        "channels_redis": {"level": "CRITICAL"},  # We report an outage ourselves, in one line.
        "psycopg.pool": {"level": "ERROR"},
        **{app: {"level": "INFO"} for app in ("skyscrapers_site", "play", "puzzles")},
    },
}
