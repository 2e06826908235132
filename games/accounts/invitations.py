"""Signing up by invitation. A link leaves its key in the session, and a new account uses it up."""

from django.conf import settings
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.accounts.auth import viewer
from games.accounts.models import Invitation
from games.core.errors import Forbidden, NotFound
from games.core.ids import could_be_id, key_from_link

_IN_SESSION = "invitation"
_LAPSED = _("This invitation has been used, has expired or was revoked. Ask for a new one.")


def usable_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now(), used__lt=F("places"))


@require_safe
@never_cache
def accept(request: HttpRequest, key: str) -> HttpResponse:
    """Opening it uses nothing up, since a chat app opens every link to preview it."""
    if _is_outside(request):
        key = key_from_link(key)
        if not (could_be_id(key) and usable_invitations().filter(key=key).exists()):
            raise NotFound(_LAPSED)
        request.session[_IN_SESSION] = key
    return redirect("account_signup")


def needs_invitation(request: HttpRequest) -> bool:
    return _is_outside(request) and not _held_by(request).exists()


@never_cache
def invitation_only(request: HttpRequest) -> HttpResponse:
    """In place of the sign-up form."""
    context = {"redirect_field_value": request.GET.get("next", "")}
    status = 403 if request.method == "POST" else 200
    return render(request, "account/signup_closed.html", context, status=status)


def use_invitation(request: HttpRequest) -> None:
    """In the transaction that makes the account, so that two cannot share the last place."""
    if settings.INVITATION_ONLY:
        if not _held_by(request).update(used=F("used") + 1):
            raise Forbidden(_LAPSED)
        del request.session[_IN_SESSION]


def _is_outside(request: HttpRequest) -> bool:
    user = viewer(request)
    return settings.INVITATION_ONLY and (user is None or user.is_guest)


def _held_by(request: HttpRequest) -> QuerySet[Invitation]:
    return usable_invitations().filter(key=request.session.get(_IN_SESSION, ""))
