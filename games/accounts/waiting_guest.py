"""A guest waits in its browser while a member is signed in there.

Signing in starts a new session and leaves the guest's alone, so whatever goes wrong, the guest
still has a way in. Its key moves to a cookie of its own until the member has gone.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from games.accounts.cookies import set_private_cookie
from games.accounts.credentials import credentials_of_sessions
from games.accounts.models import AccountKind, User
from games.accounts.sessions import SessionStore

COOKIE = "rouge_noir_guest"
_NEW_COOKIE = "WAITING_GUEST"


def set_aside(request: HttpRequest) -> None:
    """Call it for a guest, just before another account signs in."""
    request.META[_NEW_COOKIE] = request.session.session_key
    request.session = SessionStore()


def was_just_set_aside(request: HttpRequest) -> bool:
    return bool(request.META.get(_NEW_COOKIE))


def waiting_guest(request: HttpRequest) -> User | None:
    if not (key := request.COOKIES.get(COOKIE, "")).isalnum():
        return None
    found = [each.user_id for each in credentials_of_sessions([key]).values()]
    guest = User.objects.filter(pk__in=found, kind=AccountKind.GUEST).first()
    if guest is None:
        request.META.setdefault(_NEW_COOKIE, "")
    return guest


def resume(request: HttpRequest) -> None:
    """Call it for a visitor. If a guest is waiting, the browser is that guest again."""
    if guest := waiting_guest(request):
        session = SessionStore(request.COOKIES[COOKIE])
        # The visitor's own may hold a step of a password reset.
        session.update(dict(request.session.items()))
        request.session, request.user = session, guest


def update_cookie(request: HttpRequest, response: HttpResponse) -> None:
    if key := request.META.get(_NEW_COOKIE):
        set_private_cookie(response, COOKIE, key, settings.SESSION_COOKIE_AGE)
    elif key is not None:
        response.delete_cookie(COOKIE, samesite="Lax")
