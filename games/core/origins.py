"""Which pages may open a socket."""

from collections.abc import Mapping

from django.conf import settings
from django.http.request import split_domain_port, validate_host


def origin_is_ours(headers: Mapping[str, str]) -> bool:
    """Browsers always send Origin, and it must match, port and all. Programs send none."""
    origin, host = headers.get("origin"), headers.get("host", "").lower()
    if origin is None or origin.lower() in settings.CSRF_TRUSTED_ORIGINS:
        return True
    if settings.HTTPS or not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    return origin.lower() in (f"http://{host}", f"https://{host}")
