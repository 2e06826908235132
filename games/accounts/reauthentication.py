"""When a browser last gave a password or a passkey. A sign-in can be months old, or come by link.

allauth's own check does not count signing in, so it would ask twice in a row. It also keeps an
interrupted form in the session, which must not happen to a new password.
"""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

View = Callable[..., HttpResponseBase]

ACCOUNT_MINUTES = 5
STAFF_MINUTES = 15
PASSKEY = "mfa"
"""This is allauth's name for the method."""
_IN_SESSION = "authenticated"
_METHOD = "AUTHENTICATION_METHOD"


def note_step(request: HttpRequest, method: str, user: Any, **_: Any) -> None:
    """Hear from allauth that a password or passkey was right. A sign-in has no session yet."""
    request.META[_METHOD] = method
    if request.user == user:
        note_authentication(request)


def note_authentication(request: HttpRequest) -> None:
    request.session[_IN_SESSION] = {"at": time.time(), "method": request.META.get(_METHOD)}


def has_authenticated(request: HttpRequest) -> bool:
    return _IN_SESSION in request.session


def authenticated_within(request: HttpRequest, minutes: int, method: str = "") -> bool:
    """A form has twice as long as its page, so that there is time to fill it in."""
    last = request.session.get(_IN_SESSION)
    seconds = 60 * minutes * (2 if request.method == "POST" else 1)
    return bool(last and time.time() - last["at"] < seconds and method in ("", last["method"]))


def ask_to_reauthenticate(request: HttpRequest, back: str = "") -> HttpResponseBase:
    if request.method == "POST":
        messages.warning(request, _("Nothing has changed. Confirm that it is you, and try again."))
    query = {"next": back or request.get_full_path()}
    return redirect(reverse("account_reauthenticate", query=query))


def recently_authenticated(view: View) -> View:
    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, **path: Any) -> HttpResponseBase:
        if authenticated_within(request, ACCOUNT_MINUTES):
            return view(request, **path)
        return ask_to_reauthenticate(request)

    return guarded
