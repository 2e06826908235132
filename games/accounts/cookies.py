"""Cookies with names of their own, since every site on a host shares them, whatever its port.

Release 1.0 used Django's usual names. Those are still read when they prove to be this site's, and
are never written or deleted, because they may be another site's.
"""

from collections.abc import Mapping
from datetime import timedelta

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.messages.storage.fallback import FallbackStorage
from django.contrib.messages.storage.session import SessionStorage
from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse

from games.core.errors import OUTAGES

MESSAGES_COOKIE = "rouge_noir_messages"

_OLD_SESSION = "sessionid"
_OLD_CSRF = "csrftoken"


def session_key_in(cookies: Mapping[str, str]) -> str | None:
    """It may be another site's, in which case this site's database has no such session."""
    key = cookies.get(settings.SESSION_COOKIE_NAME) or cookies.get(_OLD_SESSION, "")
    return key if key.isascii() and key.isalnum() else None


def set_private_cookie(
    response: HttpResponse, name: str, value: str, max_age: int | timedelta | None
) -> None:
    """One that is guarded as the session's is, and that no script can read."""
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, max_age, secure=secure, httponly=True, samesite="Lax")


class Sessions(SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        cookies = request.COOKIES
        key = session_key_in(cookies)
        request.session = self.SessionStore(key)
        if key is None:
            # A sign-in form that was opened before the upgrade has only its CSRF cookie.
            old_cookies_count = request.method == "POST"
        else:
            old_cookies_count = key == cookies.get(_OLD_SESSION) and _may_be_ours(request.session)
        if old_cookies_count and _OLD_CSRF in cookies and settings.CSRF_COOKIE_NAME not in cookies:
            cookies[settings.CSRF_COOKIE_NAME] = cookies[_OLD_CSRF]
            # The same secret under both names keeps pages that are already open working.
            request.META["CSRF_COOKIE_NEEDS_UPDATE"] = key is not None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        name, session = settings.SESSION_COOKIE_NAME, request.session
        renamed = name in request.COOKIES or name in response.cookies
        if not renamed and session.session_key and _is_loaded(session):
            age = None if session.get_expire_at_browser_close() else session.get_expiry_age()
            set_private_cookie(response, name, session.session_key, age)
        return response


def _may_be_ours(session: SessionBase) -> bool:
    try:
        return bool(session.keys())
    except OUTAGES:
        return True  # the view will meet the outage too, and say so


def _is_loaded(session: SessionBase) -> bool:
    """Without asking the database."""
    return bool(getattr(session, "_session_cache", None))


class _MessageCookie(CookieStorage):
    cookie_name = MESSAGES_COOKIE


class Messages(FallbackStorage):
    storage_classes = (_MessageCookie, SessionStorage)
