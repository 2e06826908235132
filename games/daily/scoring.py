"""Keeping the leaderboards equal to the results.

Nothing is ever added to a total. Whatever happens to a player (a finish, a strike, a hold, a
ban), their standings are worked out afresh from their attempts, so no event can be counted twice
or missed.
"""

from collections.abc import Mapping
from typing import NamedTuple

from django.db import transaction

from games.accounts.models import User
from games.core.hub import hub
from games.daily.days import periods_of
from games.daily.models import Attempt, Standing
from games.daily.tables import table_key
from games.daily.tallies import TallyKey, move_standings
from games.engine.cards import DECK_SIZE
from games.play.kinds import Among, own_table

WIN_BONUS = 50
_OF_A_GAME = ("cards_home", "score_moves", "score_ms", "by_program", "held")


class Figures(NamedTuple):
    """The columns of a Standing."""

    score: int = 0
    days: int = 0
    wins: int = 0
    moves: int = 0
    ms: int = 0
    game_id: str = ""
    by_program: bool = False
    held: bool = False


def points_for(cards_home: int) -> int:
    return cards_home + WIN_BONUS * (cards_home == DECK_SIZE)


def period_topic(key: str) -> str:
    return f"leaderboard:{key}"


def earned(player_id: int) -> dict[str, Figures]:
    """What the player's standings should be, by the key of their table."""
    results = Attempt.objects.filter(
        player=player_id,
        player__is_active=True,
        as_guest=False,
        game__struck=False,
        game__finished_at__isnull=False,
    ).values_list("challenge", "game", *(f"game__{field}" for field in _OF_A_GAME))
    figures: dict[str, Figures] = {}
    for day, game_id, cards_home, moves, ms, by_program, held in results:
        won = int(cards_home == DECK_SIZE)
        result = Figures(cards_home, 1, won, moves, ms, game_id, by_program, held)
        the_day, *longer = periods_of(day)
        for among in [Among.ALL] if held else [Among.ALL, own_table(by_program)]:
            figures[table_key(the_day.key, among)] = result
            for key in (table_key(period.key, among) for period in longer):
                figures[key] = _with_day(figures.get(key) or Figures(), result)
    return figures


def _with_day(total: Figures, day: Figures) -> Figures:
    return Figures(
        total.score + points_for(day.score),
        total.days + 1,
        total.wins + day.wins,
        by_program=total.by_program or day.by_program,
        held=total.held or day.held,
    )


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
