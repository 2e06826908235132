"""How the games of one round stand. This reads them all, so the feed does it once for everyone."""

import threading
import time
from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.accounts.models import User
from games.contests.contest import contest_named
from games.contests.outlook import FITTED, HOME_ONLY, share_done
from games.contests.ranking import ranks_of, sort_key
from games.core.errors import NotFound
from games.play.kinds import kind_of
from games.play.models import Action
from games.play.progress import progress_of, starting_progress
from games.tournaments.models import TOURNAMENT, Entrant, Round, Tournament
from games.tournaments.schemas import MyRoundTable, RoundRow, RoundTable
from games.tournaments.scoring import points_for, why_void

CROWD = 100
_PLAYERS_A_SECOND = 200
_READ = ("player", "status", "opens_at", "moves", "struck", "held", "by_program", "second_look")


class Field(NamedTuple):
    """By player id. The rows are best first, and leave out those who are removed or banned."""

    round: Round
    rows: dict[int, RoundRow]
    games: dict[int, str]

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
            rows=rows[offset : offset + limit],
        )


_recent: dict[tuple[str, datetime], tuple[float, Field]] = {}
_reading = threading.Lock()


def field_of(tournament: Tournament, round: Round, entrants: Mapping[int, Entrant]) -> Field:
    """`entrants` are those in the standings, by player id and with their players selected."""
    every = list(round.games.only(*_READ).order_by("created_at", "pk"))
    games = [game for game in every if game.player_id in entrants]
    for game in games:
        game.deal, game.prefix = round.deal, round.deal.prefix
    progress, moved = progress_of(games), _moved(round)
    void = {
        game.pk: why_void(
            tournament, round.number, game, entrants[game.player_id], game.pk in moved
        )
        for game in games
    }
    order = contest_named(TOURNAMENT).order
    keys = {game.pk: sort_key(progress[game.pk], order) for game in games if not void[game.pk]}
    ranks = dict(zip(keys, ranks_of(list(keys.values())), strict=True))
    points = dict(zip(ranks, points_for(list(ranks.values())), strict=True))
    rows = {}
    for game in sorted(games, key=lambda game: ranks.get(game.pk, len(games) + 1)):
        now, player = progress[game.pk], entrants[game.player_id].player
        weights = HOME_ONLY if game.is_finished else FITTED
        rows[player.pk] = RoundRow.model_validate(
            {
                "rank": ranks.get(game.pk),
                "player": player.username,
                "kind": kind_of(player.kind, game.by_program),
                "status": game.status if game.is_open else "waiting",
                **now._asdict(),
                "progress": share_done(now, starting_progress(game), weights),
                "seconds": now.score_ms / 1000,
                "points": points.get(game.pk, 0) if round.finished_at else None,
                "void": void[game.pk],
                "game": game.pk if round.deal.is_public else None,
            }
        )
    return Field(round, rows, {game.player_id: game.pk for game in every})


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
