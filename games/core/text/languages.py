"""Which language a request or a socket asks for."""

from collections.abc import Mapping

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language, get_language_from_request, to_locale

PSEUDO = "ru-xa"
"""For finding untranslated text, and never offered. It passes for Russian so that dates, and the
messages of Django and allauth, have no Latin letters either."""


def active() -> str:
    return get_language() or settings.LANGUAGE_CODE


def is_offered(language: str) -> bool:
    return language in dict(settings.LANGUAGES)


def is_known(language: str) -> bool:
    return language == PSEUDO or is_offered(language)


def asked_for(headers: Mapping[str, str]) -> str:
    """The one chosen in this browser, or else the best of Accept-Language, or else English."""
    chosen = parse_cookie(headers.get("cookie", "")).get(settings.LANGUAGE_COOKIE_NAME, "")
    if is_known(chosen):
        return chosen
    request = HttpRequest()
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    return get_language_from_request(request)


def tag(language: str) -> str:
    """As HTML writes it: en-GB."""
    return to_locale(language).replace("_", "-")
