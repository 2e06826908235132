"""Which pages may open a socket, and what a host is told when one of their own may not."""

import logging
from collections.abc import Mapping

from django.conf import settings
from django.http.request import split_domain_port, validate_host
from django.utils.translation import gettext_lazy as _

from games.core.errors import Forbidden
from games.core.throttle import Bucket
from games.core.words import filled, worded

logger = logging.getLogger(__name__)

_warnings = Bucket(rate=1 / 60, burst=5)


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
