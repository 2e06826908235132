"""How the games of one round stand. This reads them all, so the feed does it once for everyone."""

import threading
import time
from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.accounts.models import User
from games.contests.absence import wait_for_the_rest
from games.contests.contest import contest_named
from games.contests.standings import Scoreboard
from games.core.errors import NotFound
from games.play.models import Action
from games.tournaments.models import TOURNAMENT, Entrant, Round, Tournament
from games.tournaments.schemas import MyRoundTable, RoundRow, RoundTable
from games.tournaments.scoring import points_for, why_void

CROWD = 100
_PLAYERS_A_SECOND = 200
_READ = (
    *("player", "status", "created_at", "opens_at", "closes_at", "finished_at"),
    *("struck", "held", "by_program", "second_look"),
)


class Field(NamedTuple):
    """By player id. The rows are best first, and leave out those who are removed or banned."""

    round: Round
    rows: dict[int, RoundRow]
    games: dict[int, str]
    ends_at: datetime | None

    def table(self, limit: int, offset: int = 0) -> RoundTable:
        rows = list(self.rows.values())
        moved = [row for row in rows if row.void != "absent"]
        playing = sum(row.status == "playing" for row in moved)
        return RoundTable(
            round=self.round.number,
            final=self.round.finished_at is not None,
            players=len(rows),
            playing=playing,
            finished=sum(row.status not in ("waiting", "playing") for row in moved),
            ends_at=self.ends_at,
            rows=rows[offset : offset + limit],
        )


_recent: dict[tuple[str, datetime], tuple[float, Field]] = {}
_reading = threading.Lock()


def field_of(tournament: Tournament, round: Round, entrants: Mapping[int, Entrant]) -> Field:
    """`entrants` are those in the standings, by player id and with their players selected."""
    every = {game.player_id: game for game in round.games.only(*_READ).order_by("pk")}
    games = {game.pk: game for player_id, game in every.items() if player_id in entrants}
    moved, void = _moved(round), {}
    for game in games.values():
        entrant = entrants[game.player_id]
        game.deal, game.prefix, game.player = round.deal, round.deal.prefix, entrant.player
        if reason := why_void(tournament, round.number, game, entrant, game.pk in moved):
            void[game.pk] = reason
    is_final, order = round.finished_at is not None, contest_named(TOURNAMENT).order
    standings = Scoreboard(games.values(), order).standings(void=void, final=is_final)
    ranks = [row.rank for row in standings if row.rank]
    points: dict[int | None, float] = dict(zip(ranks, points_for(ranks), strict=True))
    rows = {}
    for row in standings:
        game = games[row.game or ""]
        rows[game.player_id] = RoundRow(
            **{**vars(row), "game": game.pk if round.deal.is_public else None},
            points=points.get(row.rank, 0) if is_final else None,
            void=void.get(game.pk),
        )
    wait = wait_for_the_rest(round)
    ends_at = wait.shown if wait and wait.ends_by_itself else None
    return Field(round, rows, {player_id: game.pk for player_id, game in every.items()}, ends_at)


def _moved(round: Round) -> set[str]:
    firsts = Action.objects.filter(game__in=round.games, seq=1, moves__gt=0)
    return set(firsts.values_list("game", flat=True))


def round_for(
    tournament: Tournament, number: int, viewer: User | None, limit: int = 100, offset: int = 0
) -> MyRoundTable:
    round = tournament.rounds.select_related("deal").filter(number=number).first()
    if round is None:
        raise NotFound(_("That round has not started."))
    field = _recent_field(tournament, round)
    game = mine = None
    if viewer:
        game = round.games.filter(player=viewer).values_list("pk", flat=True).first()
        mine = field.rows.get(viewer.pk)
    return MyRoundTable(**dict(field.table(limit, offset)), mine=mine, my_game=game)


def patience(players: int) -> float:
    """How old, in seconds, a round's table may be. So a second's cost does not grow with it."""
    return players / _PLAYERS_A_SECOND


def _recent_field(tournament: Tournament, round: Round) -> Field:
    """A crowd that asks at once shares one reading, unless the points have changed since."""
    key = (round.key, tournament.active_at)
    with _reading:
        for old in [each for each, kept in _recent.items() if kept[0] <= time.monotonic()]:
            del _recent[old]
        if key in _recent:
            return _recent[key][1]
        entrants = tournament.entrants.listed().select_related("player")
        field = field_of(tournament, round, {each.player_id: each for each in entrants})
        if len(field.rows) > CROWD:
            _recent[key] = (time.monotonic() + patience(len(field.rows)), field)
        return field
