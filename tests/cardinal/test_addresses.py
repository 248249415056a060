import socket
from types import SimpleNamespace

import psutil

from cardinal.server import addresses


def test_cards_get_the_wifi_address_and_not_a_virtual_machines_whatever_windows_calls_it(
    monkeypatch,
):
    adapters = {"Ethernet 2": "192.168.56.1", "vEthernet (WSL)": "172.20.0.5", "Wi-Fi": "10.1.4.27"}
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in adapters.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: dict.fromkeys(adapters, SimpleNamespace(isup=True))
    )
    assert addresses.on_this_network("0.0.0.0", 443, "https") == "https://10.1.4.27"
