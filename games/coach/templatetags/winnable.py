from functools import cache

from django import template
from django.utils.html import json_script
from django.utils.safestring import SafeString

from games.coach.winnable import bundled

register = template.Library()


@register.simple_tag
@cache
def winnable_deals() -> SafeString:
    """The bundled lists, so that a visitor's first deal waits for no further request."""
    return json_script(bundled(), "winnable-deals")
