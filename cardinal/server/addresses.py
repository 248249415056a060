"""The addresses at which this server can be reached."""

import socket
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import psutil

EVERY_INTERFACE = ("0.0.0.0", "::")
LOOPBACK_NAMES = ["localhost", "127.0.0.1", "[::1]"]
# Adapters of containers, virtual machines and VPNs, which a child's device cannot reach.
VIRTUAL_ADAPTERS = (
    *("br-", "bridge", "docker", "podman", "veth", "virbr", "virtualbox", "vbox", "vmnet"),
    *("vmware", "tailscale", "tap", "tun", "utun", "wg", "zt"),
)


def url(host: str, port: int, scheme: str = "http") -> str:
    is_usual = (scheme, port) in (("http", 80), ("https", 443))
    return f"{scheme}://{_bracketed(host)}" + ("" if is_usual else f":{port}")


def on_this_computer(host: str, port: int, scheme: str = "http") -> str:
    return url(from_this_computer(host), port, scheme)


def from_this_computer(host: str) -> str:
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)


def on_this_network(host: str, port: int, scheme: str = "http") -> str | None:
    """What other devices type to reach a server listening on `host`, if they can."""
    if host in EVERY_INTERFACE:
        found = network_addresses()
        return url(found[0], port, scheme) if found else None
    return None if _is_loopback(host) else url(host, port, scheme)


def network_addresses() -> list[str]:
    """This computer's addresses, the likeliest first. Only the adapters are asked."""
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(VIRTUAL_ADAPTERS), IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET
    ]
    # Windows may call one "Ethernet 2", but a computer is address 1 only on a network of its own.
    found.sort(key=lambda pair: (pair[0], pair[1].packed[-1] == 1, not pair[1].is_private))
    return [str(ip) for _, ip in found if not ip.is_loopback and not ip.is_link_local]


def allowed_hosts(host: str, public_url: str | None) -> list[str]:
    if public_url:
        return [_bracketed(urlsplit(public_url).hostname or ""), *LOOPBACK_NAMES]
    if _is_loopback(host):
        return [_bracketed(host), *LOOPBACK_NAMES]
    # A laptop's address changes with the Wi-Fi, and a school may give it any name.
    return ["*"]


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
