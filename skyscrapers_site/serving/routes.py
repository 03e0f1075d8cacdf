"""Which part of the server answers what. Only pages may leave the process that has the sockets."""

from django.db import connection

from play.live.asgi import App, Receive, Scope, Send, is_for_http_socket
from play.live.http_route import http_socket
from play.live.routing import sockets
from play.live.service import service
from skyscrapers_site import health
from skyscrapers_site.serving import limits
from skyscrapers_site.serving.page_queue import PageQueue
from skyscrapers_site.serving.pages import Responder, in_threads
from skyscrapers_site.serving.proxies import as_client_sent_it, under_site_path
from skyscrapers_site.serving.static import with_static_files


def whole_site(respond: Responder, sent_ahead: int = 0) -> App:
    """The ASGI application, with `respond` making its pages, and holding `sent_ahead` in turn."""
    at_once = limits.PAGES_AT_ONCE[connection.vendor] + sent_ahead
    pages = with_static_files(PageQueue(respond, at_once=at_once, threads=limits.PAGE_THREADS))
    # Probes report on this process, and must be answered however many pages are waiting.
    probes = PageQueue(in_threads(1), at_once=1, threads=1)

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        service.start()  # Daphne has no start-up event, so without `serve` a request starts it.
        if scope["type"] not in ("http", "websocket"):
            return
        scope = as_client_sent_it(scope)
        if scope["type"] == "websocket":
            await sockets(scope, receive, send)
        elif is_for_http_socket(scope):
            await http_socket(scope, receive, send)
        elif scope["path"] in health.PROBES:
            await probes(scope, receive, send)
        else:
            await pages(under_site_path(scope), receive, send)

    return application
