"""Running the site in Daphne, with a shutdown that loses no move."""

import gc
from collections.abc import Callable

from play.live.service import service
from skyscrapers_site.serving import capacity, routes
from skyscrapers_site.serving.daphne_internals import BoundedServer
from skyscrapers_site.serving.page_process import PageProcess


def run(pages: PageProcess, host: str, port: int, ready: Callable[[], None]) -> bool:
    """Serve until SIGTERM or Ctrl-C. Returns False at once if the port cannot be had."""

    def started() -> None:
        service.start()  # Races must end on time even if no request ever comes.
        pages.start()
        _collect_garbage_less()
        ready()

    capacity.raise_open_file_limit()
    connections = capacity.most_connections()
    # With its next request at hand, the process for pages does not wait for this one between two.
    site = routes.whole_site(pages.respond, sent_ahead=1)
    app = capacity.RefuseWhenFull(site, connections)
    server = BoundedServer(app, host, port, connections, started)
    server.run()
    return not server.abort_start


def _collect_garbage_less() -> None:
    """A full collection stalls every socket, so make it smaller and five times rarer."""
    gc.collect()
    gc.freeze()  # What start-up has made is never examined again.
    gc.set_threshold(*gc.get_threshold()[:2], 50)
