"""The one chart of a profile, which can show any figure that has changed over time."""

from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.accounts.models import User
from games.contests.models import Format
from games.core.text.words import Text
from games.play.kinds import Among
from games.players.profiles import Overview
from games.puzzles import ratings as puzzles
from games.races.history import rating_history

_NAMES = {
    "home": pgettext_lazy("chart", "Games"),
    "mistakes": _("Mistakes"),
    "full": _("Races"),
    "sprint": _("Sprints"),
    "puzzle": _("Puzzles"),
}


class Chart(NamedTuple):
    kind: str
    points: list[tuple[datetime, int]]
    offered: dict[str, Text]
    """The kinds that have something to show, with their names."""


def chart_of(player: User, overview: Overview, among: Among, asked: str | None) -> Chart | None:
    """Give the chart that was asked for, or else the first that has something to show."""
    has_points = {
        "home": len(overview.progress) > 1,
        "mistakes": overview.mistakes.games,
        "full": overview.rating,
        "sprint": overview.sprint_rating,
        "puzzle": overview.puzzle_rating,
    }
    offered = {kind: name for kind, name in _NAMES.items() if has_points[kind]}
    kind = asked if asked in offered else next(iter(offered), None)
    if kind is None:
        return None
    if kind == "home":
        points = [(game.at, game.cards_home) for game in overview.progress]
    elif kind == "mistakes":
        points = [(game.at, round(100 * game.cost)) for game in overview.mistakes.games]
    else:
        points = _rating_points(player, kind, among)
    return Chart(kind, points, offered)


def _rating_points(player: User, kind: str, among: Among) -> list[tuple[datetime, int]]:
    """The line starts from the rating before its first change."""
    changes = (
        puzzles.rating_history(player)
        if kind == "puzzle"
        else rating_history(player, Format(kind), among)
    )
    start = [(first.at, first.rating - first.gain) for first in changes[:1]]
    return start + [(change.at, change.rating) for change in changes]
