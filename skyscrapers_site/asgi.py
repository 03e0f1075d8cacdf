"""The whole site as one ASGI application, in one process. `serve` gives pages one of their own."""

import django

from skyscrapers_site.cli import use_our_settings

use_our_settings()
django.setup(set_prefix=False)

# These import models, so they wait for Django to be set up.
from play.ranking import counting  # noqa: E402
from skyscrapers_site.serving import limits, pages, routes  # noqa: E402

counting.start()
application = routes.whole_site(pages.in_threads(limits.PAGE_THREADS))
