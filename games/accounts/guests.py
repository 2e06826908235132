"""A guest is a nickname held by a browser. Its sessions are the only ways in."""

import contextlib
import secrets
from datetime import timedelta
from functools import wraps
from typing import Any

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib import auth
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _

from games.accounts import limits
from games.accounts.auth import viewer
from games.accounts.forms import NameField
from games.accounts.models import AccountKind, NameTaken, User
from games.accounts.reauthentication import View
from games.accounts.sessions import BEGAN_BY, SessionStore, set_private_cookie, signed_in_with
from games.core.errors import OUTAGES, Forbidden, Refused

GUEST_COOKIE = "rouge_noir_guest"
_NEW_COOKIE = "WAITING_GUEST"
GUEST_DAYS = 90
"""How long a guest lasts unused."""
_NOTED_EVERY = timedelta(hours=1)
_LIFE = timedelta(days=GUEST_DAYS) + _NOTED_EVERY
_MOST_WAITING = 20
_REPEATS_WITHIN = timedelta(minutes=2)


def template_context(request: HttpRequest) -> dict[str, Any]:
    return {"guests_allowed": settings.GUESTS, "guest_days": GUEST_DAYS}


def guest_in(request: HttpRequest) -> User | None:
    user = viewer(request)
    return user if user is not None and user.is_guest else None


def require_guests_allowed() -> None:
    if not settings.GUESTS:
        raise Forbidden(_("This site has no guests. Sign up to play here."))


def sign_in_as_guest(request: HttpRequest, typed: str) -> User:
    """Call it for a visitor whose request has passed the CSRF check."""
    require_guests_allowed()
    limits.count_form(request)
    name, mark = _checked(typed), _mark_of(request)
    guest = _just_made(name, mark) or _create(request, name, mark)
    auth.login(request, guest)
    request.session[BEGAN_BY] = "sign-up"
    return guest


def _checked(typed: str) -> str:
    field = NameField()
    field.error_messages["required"] = _("Choose a nickname.")
    try:
        name: str = get_adapter().clean_username(field.clean(typed), shallow=True)
    except ValidationError as error:
        raise Refused(error.messages[0], status=422) from None
    return name


def _mark_of(request: HttpRequest) -> str:
    """A password that nobody can type, by which a repeat of this request is known.

    Signing in changes the CSRF secret, so only a browser that has had no answer sends it again.
    """
    secret = request.META.get("CSRF_COOKIE") or secrets.token_hex()
    return UNUSABLE_PASSWORD_PREFIX + salted_hmac("guest", secret, algorithm="sha256").hexdigest()


def _just_made(name: str, mark: str) -> User | None:
    recent = _guests().filter(is_active=True, date_joined__gt=timezone.now() - _REPEATS_WITHIN)
    return recent.filter(username=name, password=mark).first()


def _create(request: HttpRequest, name: str, mark: str) -> User:
    guest = User(username=name, password=mark, kind=AccountKind.GUEST, last_login=timezone.now())
    if not User.objects.is_taken(name):
        limits.count_sign_up(request)
        with contextlib.suppress(IntegrityError), transaction.atomic():
            guest.save()
            return guest
    if twin := _just_made(name, mark):
        return twin
    raise NameTaken


class Guests(MiddlewareMixin):
    """Gives a browser back to the guest who waits in it, and notes each guest's visits."""

    def process_request(self, request: HttpRequest) -> None:
        # The view will meet an outage too, and say so.
        with contextlib.suppress(*OUTAGES):
            if viewer(request) is None:
                _resume_waiting_guest(request)
            if guest := guest_in(request):
                _note_visit(request, guest)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if key := request.META.get(_NEW_COOKIE):
            set_private_cookie(response, GUEST_COOKIE, key, settings.SESSION_COOKIE_AGE)
        elif key is not None:
            response.delete_cookie(GUEST_COOKIE, samesite="Lax")
        return response


def _note_visit(request: HttpRequest, guest: User) -> None:
    """Put off its deletion."""
    now = timezone.now()
    if guest.last_login is None or guest.last_login < now - _NOTED_EVERY:
        _guests().filter(pk=guest.pk).update(last_login=now)


def unused_guests() -> QuerySet[User]:
    return _guests().filter(last_login__lt=timezone.now() - _LIFE)


def _guests() -> QuerySet[User]:
    return User.objects.filter(kind=AccountKind.GUEST)


def not_for_guests(view: View) -> View:
    """A guest's first password and email address are given on the page that keeps the account."""

    @wraps(view)
    def guarded(request: HttpRequest, **path: Any) -> HttpResponseBase:
        return redirect("account_signup") if guest_in(request) else view(request, **path)

    return guarded


def set_aside(request: HttpRequest, arriving: User) -> None:
    """Make any guest wait in its browser, just before another account signs in there.

    The guest's session is left alone, so whatever goes wrong, it still has a way in. Its key moves
    to a cookie of its own until the other has gone. A link can sign in a second guest, so that
    cookie is a list, with the latest first.
    """
    if guest_in(request) in (None, arriving):
        return
    if request.session.modified:
        request.session.save()
    keys = dict.fromkeys([str(request.session.session_key), *_waiting(request)])
    # However many links follow, they cannot push out the guest who was here first.
    request.META[_NEW_COOKIE] = ".".join(list(keys)[-_MOST_WAITING:])
    request.session = SessionStore()


def was_just_set_aside(request: HttpRequest) -> bool:
    return bool(request.META.get(_NEW_COOKIE))


def _waiting(request: HttpRequest) -> dict[str, User]:
    """Give the guests who wait in this browser, by their session's cookie."""
    if not (cookie := request.COOKIES.get(GUEST_COOKIE)):
        return {}
    keys = cookie.split(".")[:_MOST_WAITING]
    accounts = signed_in_with(keys)
    waiting = {key: accounts[key] for key in keys if key in accounts and accounts[key].is_guest}
    if not waiting:
        request.META.setdefault(_NEW_COOKIE, "")
    return waiting


def waiting_guest(request: HttpRequest) -> User | None:
    return next((each for each in _waiting(request).values() if each != request.user), None)


def _resume_waiting_guest(request: HttpRequest) -> None:
    if waiting := _waiting(request):
        key, guest = next(iter(waiting.items()))
        session = SessionStore(key)
        # A visitor's may hold a step of a password reset. A banned account's must not come along.
        session.update({} if auth.SESSION_KEY in request.session else dict(request.session.items()))
        request.session, request.user = session, guest
