"""The browsers in which a player is signed in. Each stays so for as long as it is used."""

import contextlib
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST
from ua_parser import parse

from games.accounts.auth import player
from games.accounts.models import User
from games.accounts.sessions import (
    SessionStore,
    is_signed_in,
    sessions_of,
    set_private_cookie,
    stored_key,
)
from games.core.errors import OUTAGES

_USER_AGENT = "user_agent"
_USER_AGENT_LENGTH = 300


class Device(NamedTuple):
    key: str
    """The session's key as it is stored, which signs nobody in."""
    user_agent: str
    last_used: datetime
    """It can be up to an hour early."""

    @property
    def name(self) -> str:
        return device_name(self.user_agent)


def device_name(user_agent: str) -> str:
    """Name a browser and its system, in no language. It is empty if neither is known."""
    found = parse(user_agent[:_USER_AGENT_LENGTH])
    return " · ".join(part.family for part in (found.user_agent, found.os) if part)


def devices_of(user: User) -> list[Device]:
    """List them, with the one that was last used first."""
    life, store = timedelta(seconds=settings.SESSION_COOKIE_AGE), SessionStore()
    return [
        Device(row.pk, data.get(_USER_AGENT, ""), row.expire_date - life)
        for row in sessions_of(user).filter(expire_date__gt=timezone.now()).order_by("-expire_date")
        if is_signed_in(data := store.decode(row.session_data), user)
    ]


def other_devices(request: HttpRequest) -> list[Device]:
    here = stored_key(request.session.session_key)
    return [device for device in devices_of(player(request)) if device.key != here]


def note_browser(request: HttpRequest, **_: Any) -> None:
    """Keep the name that the browser gives itself. Only the list of devices has to parse it."""
    request.session[_USER_AGENT] = request.headers.get("User-Agent", "")[:_USER_AGENT_LENGTH]


@require_POST
@login_required(redirect_field_name=None)
def sign_out_device(request: HttpRequest) -> HttpResponse:
    """Deleting a session closes its sockets, and ends the links that it made."""
    wanted = request.POST.get("device")
    keys = [device.key for device in other_devices(request) if wanted in (device.key, "others")]
    sessions_of(player(request)).filter(pk__in=keys).delete()
    done = _("Your other devices are signed out.")
    messages.success(request, done if wanted == "others" else _("That device is signed out."))
    return redirect("account")


class RenewSessions(MiddlewareMixin):
    """Puts off the end of a sign-in, and of its cookie, at most once an hour."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session = request.session
        assert isinstance(session, SessionStore)
        # A page that could be read is worth showing even if nothing can be written.
        with contextlib.suppress(*OUTAGES):
            if session.renew():
                age = None if session.get_expire_at_browser_close() else settings.SESSION_COOKIE_AGE
                cookie = str(session.session_key)
                set_private_cookie(response, settings.SESSION_COOKIE_NAME, cookie, age)
                patch_cache_control(response, private=True)
                if _USER_AGENT not in session:
                    note_browser(request)
        return response
