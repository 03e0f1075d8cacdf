"""A browser's side of HTTP, so light that hundreds leave the processor to the server."""

import asyncio
import gzip
import multiprocessing
import re
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]

CONNECTIONS = 6


@dataclass(frozen=True)
class Response:
    status: int
    headers: dict[str, str]
    body: bytes

    @property
    def text(self) -> str:
        zipped = "content-encoding" in self.headers
        return (gzip.decompress(self.body) if zipped else self.body).decode()


class Visitor:
    """Keeps cookies and connections, and waits when the server is busy, as our pages do."""

    def __init__(self, port: int, session: str = "") -> None:
        self.port = port
        self.cookies = {"sessionid": session} if session else {}
        self.refusals = 0
        self._idle: list[Connection] = []
        self._connections = asyncio.Semaphore(CONNECTIONS)

    async def get(self, path: str) -> Response:
        return await self._ask("GET", path, "", 200)

    async def load(self, paths: Sequence[str]) -> None:
        await asyncio.gather(*map(self.get, paths))

    async def press(self, page: Response, action: str, **fields: str) -> str:
        """Post one of a page's forms, and give the path that it leads to."""
        token = re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text)[0]
        form = urlencode({"csrfmiddlewaretoken": token, **fields})
        return (await self._ask("POST", action, form, 302)).headers["location"]

    def close(self) -> None:
        for _, writer in self._idle:
            writer.close()

    async def _ask(self, method: str, path: str, form: str, expected: int) -> Response:
        while "skyscrapers-busy" in (response := await self._send(method, path, form)).headers:
            self.refusals += 1
            await asyncio.sleep(int(response.headers["retry-after"]))
        assert response.status == expected, (path, response.status, response.text[-2000:])
        return response

    async def _send(self, method: str, path: str, form: str) -> Response:
        host = f"127.0.0.1:{self.port}"
        lines = [f"{method} {path} HTTP/1.1", f"Host: {host}", "Accept-Encoding: gzip"]
        lines.append("Accept: text/html" if path.endswith("/") else "Accept: */*")
        lines.append("Cookie: " + "; ".join(map("=".join, self.cookies.items())))
        if form:
            lines += [f"Origin: http://{host}", f"Content-Length: {len(form)}"]
            lines.append("Content-Type: application/x-www-form-urlencoded")
        async with self._connections:
            self._idle = [each for each in self._idle if not each[0].at_eof()]
            reader, writer = (
                self._idle.pop()
                if self._idle
                else await asyncio.open_connection("127.0.0.1", self.port)
            )
            writer.write("\r\n".join([*lines, "", form]).encode())
            response = await self._read(reader)
            self._idle.append((reader, writer))
        return response

    async def _read(self, reader: asyncio.StreamReader) -> Response:
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {}
        for name, _, value in (line.partition(": ") for line in lines):
            headers[name.lower()] = value
            if name.lower() == "set-cookie":
                cookie, _, content = value.partition(";")[0].partition("=")
                self.cookies[cookie] = content
        body = await reader.readexactly(int(headers["content-length"]))
        return Response(int(status.split()[1]), headers, body)


async def read_for(seconds: float, port: int, path: str, sessions: Sequence[str]) -> float:
    """Pages a second, when each reader asks again as soon as they are answered."""
    clock = asyncio.get_running_loop().time

    async def read(visitor: Visitor) -> int:
        pages = 0
        while clock() < start + seconds:
            await visitor.get(path)
            pages += 1
        visitor.close()
        return pages

    start = clock()
    pages = await asyncio.gather(*(read(Visitor(port, session)) for session in sessions))
    return sum(pages) / (clock() - start)


def apart(work: Callable[..., Coroutine[Any, Any, Any]], *arguments: Any) -> asyncio.Future[Any]:
    """Run it in another process, so that it does not delay the client that times moves."""
    results, own_end = multiprocessing.Pipe(duplex=False)
    fork = multiprocessing.get_context("fork")
    fork.Process(target=lambda: own_end.send(asyncio.run(work(*arguments))), daemon=True).start()
    own_end.close()
    return asyncio.get_running_loop().run_in_executor(None, results.recv)
