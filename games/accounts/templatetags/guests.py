from django import template
from django.middleware.csrf import get_token

from games.accounts.nicknames import suggest_nickname

register = template.Library()


@register.simple_tag(takes_context=True)
def offered_nickname(context: template.RequestContext) -> str:
    """The same throughout a page. Taking it needs the CSRF cookie, so this sets that too."""
    request = context.request
    get_token(request)
    if "NICKNAME" not in request.META:
        request.META["NICKNAME"] = suggest_nickname()
    return str(request.META["NICKNAME"])
