"""Where other devices find this server."""

import ipaddress
from contextlib import suppress
from urllib.parse import urlsplit

import ifaddr

from nardi.rules.errors import InvalidInput, quoted

# Bridges of containers and virtual machines, and tunnels: seldom what a phone in the room can reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "bridge", "tun", "utun", "wg")


def on_the_network(bound: ipaddress.IPv4Address | ipaddress.IPv6Address) -> list[str]:
    """Return the hosts by which a socket bound to this address can be reached, the likeliest first."""
    if bound.is_loopback:
        return []
    if not bound.is_unspecified:
        return [f"[{bound}]" if bound.version == 6 else str(bound)]
    found = [(name, ipaddress.IPv4Address(address)) for name, address in _interfaces()]
    found.sort(key=lambda each: (each[0].startswith(_VIRTUAL), not str(each[1]).startswith("192.168.")))
    return [str(address) for _, address in found if not (address.is_loopback or address.is_link_local)]


def checked_url(text: str) -> str:
    """Return a site's address as browsers write its origin, or refuse it."""
    with suppress(ValueError):
        url = urlsplit(text.strip().lower())
        default = {"http": 80, "https": 443}.get(url.scheme)
        if (
            default
            and url.hostname
            and not (url.path.strip("/") or url.query or url.fragment or url.username)
        ):
            host = f"[{url.hostname}]" if ":" in url.hostname else url.hostname.encode("idna").decode()
            return f"{url.scheme}://{host}" + ("" if url.port in (None, default) else f":{url.port}")
    raise InvalidInput(f"the public URL must look like https://nardi.example.org, not {quoted(text)}")


def checked_proxy(text: str) -> str:
    try:
        return str(ipaddress.ip_network(text) if "/" in text else ipaddress.ip_address(text))
    except ValueError:
        raise InvalidInput(
            f"a proxy is an address or a network, such as 127.0.0.1, not {quoted(text)}"
        ) from None


def _interfaces() -> list[tuple[str, str]]:
    """Return each network interface's name and IPv4 address."""
    return [
        (adapter.name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
