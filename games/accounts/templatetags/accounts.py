import json

from django import template
from django.middleware.csrf import get_token

from games.accounts.api import saved_settings
from games.accounts.guests import guest_in, waiting_guest
from games.accounts.models import User
from games.accounts.naming import suggest_nickname

register = template.Library()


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


@register.filter
def settings_json(user: User) -> str:
    """Give what js/site/settings.js starts from."""
    return json.dumps({"account": user.pk, **saved_settings(user)}, separators=(",", ":"))
