"""`python as_on_windows.py SOCKETS serve …`: the command, under the limits of Windows on ARM.

The event loop uses select(), which fails past SOCKETS as Windows' does past 512, and there is no
PostgreSQL driver. With fewer than 512, the server's own limit is lowered by as many.
"""

import selectors
import sys
from pathlib import Path


class LimitedSelector(selectors.SelectSelector):
    def select(self, timeout=None):
        for event in (selectors.EVENT_READ, selectors.EVENT_WRITE):
            if sum(bool(key.events & event) for key in self.get_map().values()) > SOCKETS:
                raise ValueError("too many file descriptors in select()")
        return super().select(timeout)


if __name__ == "__main__":
    SOCKETS = int(sys.argv.pop(1))
    selectors.DefaultSelector = selectors.SelectSelector = LimitedSelector
    sys.modules["psycopg"] = None
    sys.path[0] = str(Path(__file__).parents[2])

    from skyscrapers_site import cli
    from skyscrapers_site.serving import capacity

    capacity.SELECT_CONNECTIONS -= 512 - SOCKETS
    cli.main()
