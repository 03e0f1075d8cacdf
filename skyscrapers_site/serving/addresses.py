"""The socket that `serve` listens on, and the addresses at which people reach it."""

import os
import socket
from ipaddress import ip_address

import ifaddr

EVERY_INTERFACE = ("0.0.0.0", "::")


def try_to_listen(host: str, port: int) -> int:
    """Return the port (0 picks a free one), or raise `OSError` if it cannot be listened on."""
    with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
        # Twisted does the same. On Windows, this option would take over a port that is in use.
        if os.name == "posix":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((host, port))
        return int(probe.getsockname()[1])


def network_addresses() -> list[str]:
    """This machine's addresses on its networks, the likeliest home or school network first."""
    found = {ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips}
    usable = [
        address
        for address in found
        if isinstance(address, str)  # IPv4, which people can type
        and not (ip_address(address).is_loopback or ip_address(address).is_link_local)
    ]
    # 172.16/12 is more often a container bridge than a real network.
    return sorted(usable, key=lambda a: (not a.startswith("192.168."), a.startswith("172."), a))


def as_host(address: str) -> str:
    return f"[{address}]" if ":" in address else address
