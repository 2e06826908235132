import re

from django import template
from django.utils.translation import gettext, pgettext_lazy

register = template.Library()

_AIDS = {
    "hint": pgettext_lazy("played with", "hint"),
    "solver": pgettext_lazy("played with", "solver"),
    "undo": pgettext_lazy("played with", "undo"),
}
_GRADES = {
    "easy": pgettext_lazy("grade", "Easy"),
    "medium": pgettext_lazy("grade", "Medium"),
    "hard": pgettext_lazy("grade", "Hard"),
}


@register.filter
def clock(seconds: float) -> str:
    """75 is 1:15, and 3675 is 1:01:15."""
    minutes, rest = divmod(int(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{rest:02}" if hours else f"{minutes}:{rest:02}"


@register.filter
def aid_names(aids: list[str]) -> str:
    return ", ".join(str(_AIDS[aid]) for aid in aids)


@register.filter
def grade_name(grade: str) -> str:
    return str(_GRADES[grade])


@register.filter
def shown_name(name: str) -> str:
    """The names that the site gives are reserved, and stored in English."""
    if computer := re.fullmatch(r"Computer, level (?P<level>\d)", name):
        return gettext("Computer, level %(level)s") % computer.groupdict()
    return re.sub(r"^deleted player\b", gettext("deleted player"), name)
