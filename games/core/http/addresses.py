"""Where a request comes from: its client's address, and its page's origin."""

import ipaddress
import logging
from collections.abc import Mapping

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host
from django.utils.translation import gettext_lazy as _

from games.core.errors import Forbidden
from games.core.http.throttle import Bucket
from games.core.text.words import filled, worded

logger = logging.getLogger(__name__)

_warnings = Bucket(rate=1 / 60, burst=5)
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


class WrongOrigin(Forbidden):
    title = _("The site’s address does not match")

    def __init__(self, origin: str, ours: str) -> None:
        message = _(
            "A request came from a page at %(origin)s, but reached the server as %(ours)s, so it "
            "was refused. If both are this site, its proxy is dropping the port or changing the "
            "Host header or scheme. Whoever runs the site should set ROUGE_NOIR_URL to the "
            "address that players use, with its port."
        )
        super().__init__(filled(message, origin=origin[:100], ours=ours[:100]))


def log_wrong_origin(origin: str, ours: str) -> None:
    """Only now and then, since any stranger can cause it."""
    if _warnings.take():
        logger.warning("%s", worded(WrongOrigin(origin, ours), settings.LANGUAGE_CODE))


def origin_is_ours(headers: Mapping[str, str]) -> bool:
    """Browsers always send Origin, and it must match, port and all. Programs send none."""
    origin, host = headers.get("origin"), headers.get("host", "").lower()
    if origin is None or origin.lower() in settings.CSRF_TRUSTED_ORIGINS:
        return True
    allowed = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    if allowed and not settings.HTTPS and origin.lower() in (f"http://{host}", f"https://{host}"):
        return True
    log_wrong_origin(origin, host)
    return False
