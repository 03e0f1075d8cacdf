"""The site's settings, with a throwaway data folder and nothing from the developer's own site."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    ours = name.startswith("SKYSCRAPERS_") or name in ("DATABASE_URL", "REDIS_URL")
    if ours and name not in ("SKYSCRAPERS_CORPUS", "SKYSCRAPERS_NO_SKIPS", "SKYSCRAPERS_CHROMIUM"):
        del os.environ[name]

_folder = tempfile.mkdtemp(prefix="skyscrapers-test-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["SKYSCRAPERS_DATA_DIR"] = _folder
os.environ["SKYSCRAPERS_STATIC_DIR"] = f"{_folder}/static"
os.environ["SKYSCRAPERS_SECRET_KEY"] = "a key that the tests and the servers they start all share"
os.environ["SKYSCRAPERS_STARTER_PATH"] = "0"  # a test's site begins with no puzzles
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright runs an event loop in the tests' thread

from skyscrapers_site.settings import *  # noqa: E402, F403

# No count of queries should depend on when this last looked. Its own tests put it back.
MIDDLEWARE.remove("skyscrapers_site.branding.loading.keep_fresh")  # noqa: F405
