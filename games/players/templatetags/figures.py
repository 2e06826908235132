from typing import Any

from django import template
from django.utils.translation import gettext, ngettext, pgettext_lazy

from games.accounts.names import shown_name
from games.core.text.words import listed
from games.play.modes import Place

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
def is_first(given: Place | dict[str, Any]) -> bool:
    """Of everyone, computers included. A replay's page has its place as JSON."""
    place = Place.model_validate(given)
    return place.rank == 1 and all(rival.outcome != "lost" for rival in place.computers)


@register.filter
def against_computers(given: Place | dict[str, Any] | None) -> list[tuple[str, str]]:
    """Each outcome that there was, with its words: "Beat levels 1 and 2"."""
    if not given:
        return []
    place, told = Place.model_validate(given), []
    for outcome in ("beaten", "tied", "lost"):
        if levels := [str(rival.level) for rival in place.computers if rival.outcome == outcome]:
            text = _outcome(outcome, len(levels)) % {"levels": listed(levels)}
            so_far = gettext("%(result)s, so far") % {"result": text}
            told.append((outcome, text if place.final else so_far))
    return told


def _outcome(outcome: str, count: int) -> str:
    if outcome == "beaten":
        return ngettext("Beat level %(levels)s", "Beat levels %(levels)s", count)
    if outcome == "tied":
        return ngettext("Tied with level %(levels)s", "Tied with levels %(levels)s", count)
    return ngettext("Lost to level %(levels)s", "Lost to levels %(levels)s", count)


register.filter(shown_name)
