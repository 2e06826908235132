import json

from allauth.account.models import EmailAddress
from django import template
from django.conf import settings
from django.http import HttpRequest
from django.middleware.csrf import get_token

from games.accounts.devices import other_devices
from games.accounts.guests import guest_in, waiting_guest
from games.accounts.invitations import needs_invitation
from games.accounts.models import User
from games.accounts.naming import suggest_nickname
from games.accounts.passkeys import address_allows_passkeys, passkeys_of

register = template.Library()
register.filter("allows_passkeys", address_allows_passkeys)
register.filter(other_devices)
register.filter("passkeys", passkeys_of)

_WEEK = 7


@register.simple_tag(takes_context=True)
def offered_nickname(context: template.RequestContext) -> str:
    """It is the same throughout a page. Taking it needs the CSRF cookie, so this sets that too."""
    request = context.request
    get_token(request)
    if "NICKNAME" not in request.META:
        request.META["NICKNAME"] = suggest_nickname()
    return str(request.META["NICKNAME"])


@register.inclusion_tag("account/_waiting_guest.html", takes_context=True)
def waiting_guest_notice(context: template.RequestContext) -> dict[str, object]:
    """Remind a player who has yet to say that the guest is theirs."""
    return {"guest": waiting_guest(context.request), "request": context.request}


@register.inclusion_tag("account/_lockout.html", takes_context=True)
def lockout_warning(context: template.RequestContext, streak: int) -> dict[str, object]:
    """Tell a player, once, that one lost cookie or password would cost them a week's streak."""
    request, user = context.request, context["user"]
    if request.method != "GET" or (streak or 0) < _WEEK or user.warned_of_lockout:
        return {}
    # A player who is safe is marked too, so that their pages need not look again.
    is_first = User.objects.filter(pk=user.pk, warned_of_lockout=False).update(
        warned_of_lockout=True
    )
    confirmed = EmailAddress.objects.filter(user=user, verified=True)
    if not is_first or passkeys_of(user).exists() or (settings.SENDS_MAIL and confirmed.exists()):
        return {}
    return {"request": request, "user": user, "days": streak, "way": _way_back_in(request)}


def _way_back_in(request: HttpRequest) -> str:
    if guest_in(request):
        return "link" if needs_invitation(request) else "keep"
    if address_allows_passkeys(request):
        return "passkey"
    return "email" if settings.SENDS_MAIL else "link"


@register.filter
def settings_json(user: User) -> str:
    """Give what js/site/settings.js starts from."""
    return json.dumps(user.saved_settings, separators=(",", ":"))
