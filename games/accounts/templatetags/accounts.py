import json

from allauth.account.models import EmailAddress
from django import template
from django.conf import settings
from django.middleware.csrf import get_token

from games.accounts.devices import other_devices
from games.accounts.guests import guest_in, waiting_guest
from games.accounts.models import User
from games.accounts.naming import suggest_nickname
from games.accounts.passkeys import address_allows_passkeys, passkeys_of

register = template.Library()
register.filter("allows_passkeys", address_allows_passkeys)
register.filter(other_devices)
register.filter("passkeys", passkeys_of)

_STREAK_WORTH_A_WARNING = 7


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
    """Remind a member who has yet to say that the guest is theirs."""
    request = context.request
    return {"guest": None if guest_in(request) else waiting_guest(request), "request": request}


@register.inclusion_tag("account/_lockout.html", takes_context=True)
def lockout_warning(context: template.RequestContext, streak: int | str) -> dict[str, object]:
    """Tell a player, once, that one lost cookie or password would cost them a week's streak."""
    request, user = context.request, context["user"]
    if not streak or int(streak) < _STREAK_WORTH_A_WARNING or user.warned_of_lockout:
        return {}
    confirmed = EmailAddress.objects.filter(user=user, verified=True)
    is_safe = passkeys_of(user).exists() or (settings.SENDS_MAIL and confirmed.exists())
    unwarned = User.objects.filter(pk=user.pk, warned_of_lockout=False)
    if request.method == "GET" and unwarned.update(warned_of_lockout=True) and not is_safe:
        return {"request": request, "user": user, "days": streak, "sends_mail": settings.SENDS_MAIL}
    return {}


@register.filter
def settings_json(user: User) -> str:
    """Give what js/site/settings.js starts from."""
    return json.dumps(user.saved_settings, separators=(",", ":"))
