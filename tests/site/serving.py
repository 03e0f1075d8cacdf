"""Holding up a server's pages, and asking for them without waiting."""

import socket
from contextlib import contextmanager

import psutil

from tests.sites import freeze


def page_process(site):
    children = psutil.Process(site.process.pid).children()
    return next(child for child in children if "resource_tracker" not in str(child.cmdline()))


@contextmanager
def pages_frozen(site):
    process = page_process(site)
    freeze(process)
    try:
        yield
    finally:
        process.resume()


def begin(site, text):
    """A connection that has sent this, and that the server has had a turn to read."""
    client = socket.create_connection(("127.0.0.1", site.port), timeout=20)
    client.sendall(text.encode())
    site.wait()
    return client


def ask_for(site, path):
    return begin(site, f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n")


def status_of(client):
    with client:
        return int(client.recv(65536).split()[1])


@contextmanager
def busy(site):
    """Fills a site that has one thread for pages, and room for one more page to wait."""
    with pages_frozen(site):
        others = [ask_for(site, "/") for _ in range(2)]
        yield
    assert [status_of(client) for client in others] == [200, 200]
