"""The whole site as one ASGI application: static files, pages and sockets."""

from django.core.asgi import get_asgi_application

from skyscrapers_site.cli import use_our_settings

use_our_settings()
pages = get_asgi_application()

# These import models, so they wait for Django to be set up.
from channels.routing import ProtocolTypeRouter  # noqa: E402

from play.live.asgi import App, Receive, Scope, Send  # noqa: E402
from play.live.routing import sockets  # noqa: E402
from play.live.service import service  # noqa: E402
from skyscrapers_site.serving.proxies import as_client_sent_it  # noqa: E402
from skyscrapers_site.serving.static import with_static_files  # noqa: E402

_router: App = ProtocolTypeRouter({"http": with_static_files(pages), "websocket": sockets})


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    service.start()  # Daphne has no start-up event, so under plain `daphne` a request starts it.
    await _router(as_client_sent_it(scope), receive, send)
