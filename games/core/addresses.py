"""Who is asking, for limits per address."""

import ipaddress

from django.conf import settings
from django.http import HttpRequest

_IPV6_SUBSCRIBER_BITS = 64


def client_address(request: HttpRequest) -> str:
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "")
    return address_behind_proxies(request.META.get("REMOTE_ADDR", ""), forwarded)


def address_behind_proxies(peer: str, forwarded_for: str) -> str:
    """Counts hops from the right: a client can write anything on the left."""
    hops = [*(hop.strip() for hop in forwarded_for.split(",") if hop.strip()), peer]
    for candidate in (hops[max(0, len(hops) - 1 - settings.TRUSTED_PROXIES)], peer):
        try:
            return _subscriber(ipaddress.ip_address(candidate))
        except ValueError:
            continue
    return "0.0.0.0"


def _subscriber(address: ipaddress.IPv4Address | ipaddress.IPv6Address) -> str:
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    # One household holds a whole /64.
    network = ipaddress.IPv6Network((int(address), _IPV6_SUBSCRIBER_BITS), strict=False)
    return str(address.ipv4_mapped or network.network_address)
