import json

from django import template

from games.accounts.models import User
from games.accounts.preferences import saved_settings

register = template.Library()


@register.filter
def settings_json(user: User) -> str:
    """What js/site/settings.js starts from."""
    return json.dumps({"account": user.pk, **saved_settings(user)}, separators=(",", ":"))
