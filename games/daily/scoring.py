"""Keeping the leaderboards equal to the results.

Nothing is ever added to a total. Whatever happens to a player (a finish, a strike, a ban), their
standings are worked out afresh from their attempts, so no event can be counted twice or missed.
"""

from collections.abc import Mapping
from typing import NamedTuple

from django.db import transaction

from games.accounts.models import User
from games.core.hub import hub
from games.daily.days import periods_of
from games.daily.models import Attempt, Standing
from games.daily.tallies import TallyKey, move_standings
from games.engine.cards import DECK_SIZE

WIN_BONUS = 50


class Figures(NamedTuple):
    """The columns of a Standing."""

    score: int = 0
    days: int = 0
    wins: int = 0
    moves: int = 0
    ms: int = 0
    game_id: str = ""


def points_for(cards_home: int) -> int:
    return cards_home + WIN_BONUS * (cards_home == DECK_SIZE)


def period_topic(key: str) -> str:
    return f"leaderboard:{key}"


def earned(player_id: int) -> dict[str, Figures]:
    """What the player's standings should be, by the key of their period."""
    results = Attempt.objects.filter(
        player=player_id,
        player__is_active=True,
        as_guest=False,
        game__struck=False,
        game__finished_at__isnull=False,
    ).values_list("challenge", "game__cards_home", "game__score_moves", "game__score_ms", "game")
    figures: dict[str, Figures] = {}
    for day, cards_home, moves, ms, game_id in results:
        won, points = int(cards_home == DECK_SIZE), points_for(cards_home)
        the_day, *longer = periods_of(day)
        figures[the_day.key] = Figures(cards_home, 1, won, moves, ms, game_id)
        for period in longer:
            score, days, wins, *_ = figures.get(period.key) or Figures()
            figures[period.key] = Figures(score + points, days + 1, wins + won)
    return figures


def stored(player_id: int) -> dict[str, Figures]:
    rows = Standing.objects.filter(player=player_id).values_list("period", *Figures._fields)
    return {key: Figures(*figures) for key, *figures in rows}


@transaction.atomic
def recount(player_id: int) -> None:
    User.objects.lock(player_id)
    before, after = stored(player_id), earned(player_id)
    old = {key: figures for key, figures in before.items() if figures != after.get(key)}
    new = {key: figures for key, figures in after.items() if figures != before.get(key)}
    Standing.objects.filter(player=player_id, period__in=old).delete()
    Standing.objects.bulk_create(
        Standing(period=key, player_id=player_id, **figures._asdict())
        for key, figures in new.items()
    )
    move_standings(_tally_keys(old), _tally_keys(new))
    for key in old.keys() | new.keys():
        hub.publish_on_commit(period_topic(key))


def _tally_keys(standings: Mapping[str, Figures]) -> list[TallyKey]:
    return [TallyKey(key, figures.score, figures.moves) for key, figures in standings.items()]
