"""The addresses at which other devices can reach this server."""

import ipaddress
from urllib.parse import urljoin

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

EVERY_INTERFACE = ("0.0.0.0", "::", "[::]")
# Bridges to containers and virtual machines, which no phone is on.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "podman", "lxc", "lxd")

_listening = ("127.0.0.1", 0)


def listening_on(host: str, port: int) -> None:
    global _listening
    _listening = host, port


def origin(host: str, port: int) -> str:
    return f"http://[{host.strip('[]')}]:{port}" if ":" in host else f"http://{host}:{port}"


def network_origins(host: str, port: int) -> list[str]:
    """The likeliest first: a home network's before a VPN's. Empty unless `host` is a wildcard."""
    if host not in EVERY_INTERFACE:
        return []
    found = [
        ipaddress.ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
        for adapter in ifaddr.get_adapters()
        if not adapter.nice_name.lower().startswith(_VIRTUAL)
        for each in adapter.ips
        if each.is_IPv4 or ":" in host
    ]
    usable = [each for each in found if not (each.is_loopback or each.is_link_local)]
    usable.sort(
        key=lambda each: (each.version, not str(each).startswith("192.168."), not each.is_private)
    )
    return [origin(str(each), port) for each in usable]


def shared_origin(request: HttpRequest) -> dict[str, str]:
    """For templates: where a copied link should lead, if the host is playing on this machine."""
    host, _ = split_domain_port(request.META.get("HTTP_HOST", ""))
    if not (is_this_machine(host) and is_this_machine(request.META.get("REMOTE_ADDR", ""))):
        return {}
    return {"shared_origin": settings.SITE_URL or next(iter(network_origins(*_listening)), "")}


def shared_url(request: HttpRequest, path: str) -> str:
    """Gives the same address as `sharedUrl` in js/site/share.js."""
    shared = shared_origin(request).get("shared_origin")
    return urljoin(shared, path) if shared else request.build_absolute_uri(path)


def is_this_machine(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host.strip("[]").removeprefix("::ffff:"))
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified
