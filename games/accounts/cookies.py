"""Cookies have names of their own, since every site on a host shares them, whatever its port."""

from datetime import timedelta

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.messages.storage.fallback import FallbackStorage
from django.contrib.messages.storage.session import SessionStorage
from django.http import HttpResponse

MESSAGES_COOKIE = "rouge_noir_messages"


def set_private_cookie(
    response: HttpResponse, name: str, value: str, max_age: int | timedelta | None
) -> None:
    """One that is guarded as the session's is, and that no script can read."""
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, max_age, secure=secure, httponly=True, samesite="Lax")


class _MessageCookie(CookieStorage):
    cookie_name = MESSAGES_COOKIE


class Messages(FallbackStorage):
    storage_classes = (_MessageCookie, SessionStorage)
