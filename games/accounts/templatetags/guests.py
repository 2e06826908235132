from django import template
from django.middleware.csrf import get_token

from games.accounts.guests import guest_in
from games.accounts.nicknames import suggest_nickname
from games.accounts.waiting_guest import waiting_guest

register = template.Library()


@register.simple_tag(takes_context=True)
def offered_nickname(context: template.RequestContext) -> str:
    """The same throughout a page. Taking it needs the CSRF cookie, so this sets that too."""
    request = context.request
    get_token(request)
    if "NICKNAME" not in request.META:
        request.META["NICKNAME"] = suggest_nickname()
    return str(request.META["NICKNAME"])


@register.inclusion_tag("account/_waiting_guest.html", takes_context=True)
def waiting_guest_notice(context: template.RequestContext) -> dict[str, object]:
    """For a member who has yet to say that the guest is theirs."""
    request = context.request
    return {"guest": None if guest_in(request) else waiting_guest(request), "request": request}
