"""What Chromium asks of the server for a page, noted by a relay on loopback."""

import asyncio
import contextlib
import os
import re
import shutil
from collections.abc import AsyncIterator

from playwright.async_api import Page, async_playwright

from tests.sites import Site


class Recorder:
    """A browser with an empty cache."""

    page: Page

    def __init__(self, site: Site) -> None:
        self._site = site
        self._paths: list[str] = []
        self.received = 0  # bytes, with headers, and without the socket's

    async def settled(self) -> list[str]:
        """The paths asked for since the last call, once no more come, without any socket."""
        count = -1
        while count != len(self._paths):
            count = len(self._paths)
            await asyncio.sleep(1)
        paths, self._paths = self._paths, []
        return paths

    async def _relay(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        answers, requests = await asyncio.open_connection("127.0.0.1", self._site.port)
        is_socket = False

        async def copy(source: asyncio.StreamReader, target: asyncio.StreamWriter) -> None:
            nonlocal is_socket
            with contextlib.closing(target):
                while data := await source.read(65536):
                    if line := re.match(rb"(?:GET|POST) (\S+) HTTP", data):
                        is_socket = line[1].startswith(b"/ws/")
                        self._paths += [] if is_socket else [line[1].decode()]
                    elif source is answers and not is_socket:
                        self.received += len(data)
                    target.write(data)

        with contextlib.suppress(ConnectionError, asyncio.CancelledError):
            await asyncio.gather(copy(reader, requests), copy(answers, writer))


@contextlib.asynccontextmanager
async def browser(site: Site, session: str = "") -> AsyncIterator[Recorder]:
    recorder = Recorder(site)
    relay = await asyncio.start_server(recorder._relay, "127.0.0.1", 0)
    url = f"http://127.0.0.1:{relay.sockets[0].getsockname()[1]}"
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=_chromium())
        # Only a solo or co-op game installs the service worker, and after its board is shown.
        context = await chromium.new_context(base_url=url, service_workers="block")
        if session:
            await context.add_cookies([{"name": "sessionid", "value": session, "url": url}])
        recorder.page = await context.new_page()
        yield recorder
        await chromium.close()
    relay.close()


def _chromium() -> str | None:
    """The whole browser is preferred, since the headless shell fetches no icon or manifest."""
    names = [os.environ.get("SKYSCRAPERS_CHROMIUM", "chromium"), "chromium-headless-shell"]
    return next(filter(None, map(shutil.which, names)), None)
