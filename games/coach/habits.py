"""What a player's mistakes have cost over time, and the kind that they make most."""

from collections import defaultdict
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _
from ninja import Field, Schema

from games.coach.models import JudgedGame
from games.play.models import Game
from games.solver import MistakeKind

_CHARTED = 100
_OFFERED = 10

Noted = dict[str, Any]
"""A mistake as JudgedGame keeps it."""

KINDS = {
    MistakeKind.EARLY_DEAL: {
        "lesson": reverse_lazy("lesson", args=["tidy"]),
        "name": _("Dealing too soon"),
        "advice": _(
            "Before you deal, look for a card to turn, a column to empty and runs to join."
        ),
    },
    MistakeKind.MISSED_CHANCE: {
        "lesson": reverse_lazy("lesson", args=["look"]),
        "name": _("Passing up a chance"),
        "advice": _(
            "Before you commit to a move, look for a way to turn a card or empty a column."
        ),
    },
    MistakeKind.EARLY_HOME: {
        "lesson": reverse_lazy("lesson", args=["upward"]),
        "name": _("Sending the wrong card home"),
        "advice": _(
            "A card at home never comes back. First ask whether another card could still lie on it."
        ),
    },
    MistakeKind.LAST_ACE: {
        "lesson": reverse_lazy("lesson", args=["runs"]),
        "name": _("Giving away a needed Ace"),
        "advice": _("Before a run goes home, check that no empty foundation needs its Ace."),
    },
    MistakeKind.FILLED_COLUMN: {
        "lesson": reverse_lazy("lesson", args=["columns"]),
        "name": _("Wasting an empty column"),
        "advice": _("Keep an empty column for the King that is most in your way."),
    },
    MistakeKind.COVERED_CARD: {
        "lesson": reverse_lazy("lesson", args=["columns"]),
        "name": _("Covering a useful card"),
        "advice": _("Before you cover a card, ask whether it could go home, or hold a better one."),
    },
    MistakeKind.WEAKER_LINE: {
        "lesson": reverse_lazy("lesson", args=["look"]),
        "name": _("Choosing a weaker line"),
        "advice": _(
            "When there are several moves, follow each a few steps further before you choose."
        ),
    },
}
"""Each kind has a name, what to do next time, and the lesson that teaches that."""


class GameCost(Schema):
    game: str
    at: datetime
    cost: float = Field(description="The winning chance that its mistakes gave away, added up.")


class Habit(Schema):
    kind: MistakeKind
    name: str
    advice: str
    lesson: str = Field(description="The address of the lesson that teaches the advice.")
    count: int
    game: str = Field(description="The latest in which it was made.")


class Mistakes(Schema):
    games: list[GameCost] = Field(description=f"The last {_CHARTED} judged games, oldest first.")
    count: int = Field(description="The mistakes named in those games.")
    commonest: Habit | None = Field(description="Of two as common, the more costly.")


def mistakes_in(games: QuerySet[Game]) -> Mistakes:
    """Anyone may read these figures, so an early review joins them once its game is sealed."""
    judged = JudgedGame.objects.filter(game__in=_sealed(games).order_by()).exclude(play=None)
    latest = judged.order_by("-game__finished_at", "pk")[:_CHARTED]
    rows: list[Any] = list(latest.values_list("game", "game__finished_at", "mistakes"))[::-1]
    every = [{**mistake, "game": game} for game, _at, mistakes in rows for mistake in mistakes]
    return Mistakes(
        games=[GameCost(game=game, at=at, cost=_cost(mistakes)) for game, at, mistakes in rows],
        count=len(every),
        commonest=_commonest(every),
    )


def still_to_judge(games: QuerySet[Game]) -> list[str]:
    """Of the newest few whose cards may be shown."""
    sealed = _sealed(games).filter(moves__gt=0)
    latest = sealed.order_by("-finished_at", "pk").values_list("pk", "judged__play")[:_OFFERED]
    return [game for game, play in latest if play is None]


def _sealed(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.exclude(deal__seed__gt="", deal__sealed_at=None)


def _cost(mistakes: list[Noted]) -> float:
    return round(sum(mistake["cost"] for mistake in mistakes), 4)


def _commonest(mistakes: list[Noted]) -> Habit | None:
    by_kind: dict[MistakeKind, list[Noted]] = defaultdict(list)
    for mistake in mistakes:
        by_kind[MistakeKind(mistake["kind"])].append(mistake)
    if not by_kind:
        return None
    kind, made = max(by_kind.items(), key=lambda pair: (len(pair[1]), _cost(pair[1])))
    about = {name: str(text) for name, text in KINDS[kind].items()}
    return Habit(kind=kind, **about, count=len(made), game=made[-1]["game"])
