"""A tournament and its rounds as pages, routes and the feed show them."""

import threading
import time
from collections import Counter
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

import orjson
from django.db.models import Exists, OuterRef, Q, TextField
from django.db.models.functions import Cast

from games.contests.contest import contest_named
from games.contests.rounds import wait_for_the_rest
from games.contests.standings import Scoreboard
from games.core.db.subqueries import ListOf
from games.play.kinds import kind_of
from games.play.models import Action
from games.tournaments.access import Visit
from games.tournaments.models import TOURNAMENT, Result, Round
from games.tournaments.schemas import (
    ClubLink,
    Me,
    MyRoundTable,
    MyTournament,
    RoundOutline,
    RoundRow,
    RoundTable,
    Total,
    TournamentState,
    Winner,
)
from games.tournaments.scoring import dropped_round, points_for, why_void

ROWS = 100
TOTALS, LEADERS = 50, 20
"""A page and its feed have so many rows of the standings, and of the round."""
CROWD = 100
_PLAYERS_A_SECOND = 200
_WINNERS = 3
_OF_A_GAME = (
    *("status", "created_at", "opens_at", "closes_at", "finished_at", "player__username"),
    *("player__kind", "struck", "held", "by_program", "second_look"),
)


class _Entry(NamedTuple):
    """An entrant is read as a plain row, whose JSON is parsed only if it is shown."""

    player_id: int
    player__username: str
    player__kind: str
    by_program: bool
    points: float
    round_points_json: str
    struck_json: str
    left: bool
    removed: bool


class Standings:
    """One reading of a tournament's entrants, which gives its state and any player's own part."""

    def __init__(self, visit: Visit) -> None:
        self.visit, self.tournament = visit, visit.tournament
        known = self.tournament.entrants.filter(Q(player__is_active=True) | Q(removed=True))
        texts = {f"{field}_json": Cast(field, TextField()) for field in ("round_points", "struck")}
        self._rows = known.annotate(**texts).order_by("-points", "pk").values_list(*_Entry._fields)

    @cached_property
    def listed(self) -> dict[int, _Entry]:
        """Those who are neither removed nor banned, by player id and best first."""
        return {each.player_id: each for each in map(_Entry._make, self._rows) if not each.removed}

    @cached_property
    def removed(self) -> dict[int, str]:
        return {player_id: name for player_id, name, *_, removed in self._rows if removed}

    @cached_property
    def _places(self) -> dict[float, tuple[int, bool]]:
        """The rank of each total, and whether it is shared."""
        places, rank = {}, 1
        for points, count in Counter(each.points for each in self.listed.values()).items():
            places[points], rank = (rank, count > 1), rank + count
        return places

    def totals(self, limit: int | None = None, offset: int = 0) -> list[Total]:
        return [self._total(entry) for entry in list(self.listed.values())[offset:][:limit]]

    def _total(self, entry: _Entry) -> Total:
        rank, joint = self._places[entry.points]
        points = orjson.loads(entry.round_points_json)
        return Total(
            rank=rank,
            joint=joint,
            player=entry.player__username,
            kind=kind_of(entry.player__kind, entry.by_program),
            points=entry.points,
            round_points=points,
            dropped=dropped_round(points, self.tournament.drop_worst),
            struck=orjson.loads(entry.struck_json),
            left=entry.left,
        )

    def me(self, player_id: int | None, game: str | None, runs_club: bool) -> Me:
        me = Me(
            removed=player_id in self.removed,
            organiser=player_id in self.visit.organisers,
            game=game,
        )
        if player_id in self.listed:
            me.standing = self._total(self.listed[player_id])
            me.joined = not me.standing.left
        if runs_club and (club := self.tournament.club):
            # One link takes a newcomer into the club, and on into the tournament.
            me.club_link = f"{club.invitation_url()}?next={self.tournament.get_absolute_url()}"
        return me

    def state(self, limit: int, offset: int = 0) -> TournamentState:
        tournament = self.tournament
        club, current = tournament.club, tournament.current
        return TournamentState.of(
            tournament,
            url=tournament.get_absolute_url(),
            rounds=tournament.round_count,
            club=ClubLink(name=club.name, url=club.get_absolute_url()) if club else None,
            organisers=sorted(self.visit.organisers.values()),
            opens_at=current.opens_at if current else None,
            ending=tournament.in_play is not None and not tournament.in_play.takes_players,
            resumes_at=current.resumes_at if current else None,
            following=self.visit.following,
            players=len(self.listed),
            history=self._history(),
            standings=self.totals(limit, offset),
        )

    def my_state(self, game: str | None, limit: int = ROWS, offset: int = 0) -> MyTournament:
        """`game` is the id of the viewer's game in the current round."""
        visit = self.visit
        return MyTournament.of(
            self.state(limit, offset),
            my_game=game,
            me=self.me(visit.viewer.pk if visit.viewer else None, game, visit.runs_club),
            can_organise=visit.can_organise,
            removed=list(self.removed.values()) if visit.can_organise else [],
        )

    def _history(self) -> list[RoundOutline]:
        tournament = self.tournament
        in_play = [_outline(tournament.in_play, [])] if tournament.in_play else []
        if not (played := tournament.round - len(in_play)):
            return in_play
        firsts = Result.objects.filter(round=OuterRef("pk"), rank=1).order_by("game_id")
        rounds = tournament.rounds.filter(number__lte=played).select_related("deal")
        rows = rounds.annotate(won=ListOf(firsts[:_WINNERS], "game", "game__player__username"))
        return [_outline(round, round.won) for round in rows] + in_play

    def my_round(self, round: Round, limit: int, offset: int = 0) -> MyRoundTable:
        found, viewer = _recent_reading(self, round), self.visit.viewer
        game = found.games.get(viewer.pk) if viewer else None
        if viewer and not game and not round.finished_at:
            # They may have been dealt in since it was read.
            game = round.games.filter(player=viewer).values_list("pk", flat=True).first()
        table = found.table(limit, offset)
        return MyRoundTable.of(table, mine=viewer and found.rows.get(viewer.pk), my_game=game)


def _outline(round: Round, winners: list[list[str]]) -> RoundOutline:
    return RoundOutline.of(
        round,
        grade=round.deal.grade or None,
        fingerprint=round.deal.fingerprint,
        seed=round.deal.seed if round.deal.is_public else None,
        winners=[Winner(player=name, game=game) for game, name in sorted(winners)],
    )


class RoundStandings:
    """One reading of all the games of a round, which the feed makes once for everyone.

    `games` and `rows` are by player id. The rows are best first, and only of those who are listed.
    """

    def __init__(self, standings: Standings, round: Round) -> None:
        moved = Exists(Action.objects.filter(game=OuterRef("pk"), seq=1, moves__gt=0))
        every = round.games.select_related("player").only(*_OF_A_GAME).annotate(has_moved=moved)
        self.number, self.is_final = round.number, round.finished_at is not None
        self.games = {game.player_id: game.pk for game in every}
        games = {game.pk: game for game in every if game.player_id in standings.listed}
        void = {}
        for game in games.values():
            game.deal, game.prefix = round.deal, round.deal.prefix
            is_struck = round.number in orjson.loads(standings.listed[game.player_id].struck_json)
            if reason := why_void(standings.tournament, game, is_struck, game.has_moved):
                void[game.pk] = reason
        board = Scoreboard(
            sorted(games.values(), key=lambda game: game.pk), contest_named(TOURNAMENT).order
        )
        rows = board.standings(void=void, final=self.is_final)
        ranks = [row.rank for row in rows if row.rank]
        points: dict[int | None, float] = dict(zip(ranks, points_for(ranks), strict=True))
        self.rows: dict[int, RoundRow] = {}
        for row in rows:
            game = games[row.game or ""]
            self.rows[game.player_id] = RoundRow(
                **{**vars(row), "game": game.pk if round.deal.is_public else None},
                points=points.get(row.rank, 0) if self.is_final else None,
                void=void.get(game.pk),
            )
        wait = wait_for_the_rest(round)
        self.ends_at = wait.shown if wait and wait.ends_by_itself else None

    def table(self, limit: int, offset: int = 0) -> RoundTable:
        rows = list(self.rows.values())
        moved = [row for row in rows if row.void != "absent"]
        return RoundTable(
            round=self.number,
            final=self.is_final,
            players=len(rows),
            playing=sum(row.status == "playing" for row in moved),
            finished=sum(row.status not in ("waiting", "playing") for row in moved),
            ends_at=self.ends_at,
            rows=rows[offset : offset + limit],
        )


def patience(players: int) -> float:
    """Say how old a round's table may be, in seconds, so that a second's cost does not grow."""
    return players / _PLAYERS_A_SECOND


_recent: dict[tuple[str, datetime], tuple[float, RoundStandings]] = {}
_reading = threading.Lock()


def _recent_reading(standings: Standings, round: Round) -> RoundStandings:
    """A crowd that asks at once shares one reading, unless the points have changed since."""
    key = (round.key, standings.tournament.active_at)
    with _reading:
        for old in [each for each, kept in _recent.items() if kept[0] <= time.monotonic()]:
            del _recent[old]
        if key in _recent:
            return _recent[key][1]
        found = RoundStandings(standings, round)
        if len(found.rows) > CROWD:
            _recent[key] = (time.monotonic() + patience(len(found.rows)), found)
        return found
