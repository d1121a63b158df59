"""Telling this machine from others."""

import ipaddress
import os
from urllib.request import getproxies


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def bypass_proxies(host: str) -> None:
    """HTTP clients would otherwise send what is meant for this machine through the proxy in the environment."""
    proxies = {scheme: address for scheme, address in getproxies().items() if scheme != "no"}
    if not proxies:
        return
    # Any such variable switches off the system's own settings on Windows and macOS, so those are copied.
    os.environ.update({f"{s}_proxy": own for s, own in proxies.items() if f"{s.upper()}_PROXY" not in os.environ})
    for name in ("no_proxy", "NO_PROXY"):
        known = [own for own in os.environ.get(name, os.environ.get(name.swapcase(), "")).split(",") if own]
        os.environ[name] = ",".join(dict.fromkeys([*known, host.strip("[]")])) if known != ["*"] else "*"
