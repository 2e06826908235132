"""The scoring rule: in a round, 1 point for playing, 1 for each player beaten and ½ for a tie."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from games.contests.contest import contest_named
from games.contests.ranking import places_of
from games.core.db.queries import write_rows
from games.play.models import Game
from games.tournaments.models import TOURNAMENT, Entrant, Result, Round, Tournament
from games.tournaments.schemas import Void

RoundPoints = Sequence[float | None]
_READ = (
    *("pk", "player", "moves", "cards_home", "score_moves", "score_ms"),
    *("struck", "held", "by_program", "second_look"),
)
_INSERT = """
    INSERT INTO tournaments_result (game_id, round_id, rank, "of", joint, decided_by, points)
    VALUES {rows}
"""


def points_for(ranks: Sequence[int]) -> list[float]:
    """`ranks` has the rank of everyone who played one round."""
    sharing = Counter(ranks)
    return [len(ranks) - rank + 1 - (sharing[rank] - 1) / 2 for rank in ranks]


def dropped_round(points: RoundPoints, drop_worst: bool) -> int | None:
    """Choose the earliest of the worst, once two rounds have finished."""
    if not drop_worst or len(points) < 2:
        return None
    return 1 + min(range(len(points)), key=lambda index: points[index] or 0)


def total_of(points: RoundPoints, drop_worst: bool) -> float:
    dropped = dropped_round(points, drop_worst)
    return sum(each or 0 for number, each in enumerate(points, 1) if number != dropped)


def why_void(tournament: Tournament, game: Game, is_struck: bool, has_moved: bool) -> Void | None:
    """Judge the game of a listed player. `is_struck` says whether an organiser struck it."""
    if game.struck or is_struck:
        return "struck"
    if game.second_look:
        return "second_look"
    if not tournament.programs and (game.by_program or game.held):
        return "program" if game.by_program else "held"
    return None if has_moved else "absent"


def counts(tournament: Tournament, number: int, game: Game, entrant: Entrant) -> bool:
    """Say whether a player's game scores in a round that has finished."""
    is_void = why_void(tournament, game, number in entrant.struck, game.moves > 0)
    return entrant.player.is_active and not entrant.removed and not is_void


def recount(tournament: Tournament, rounds: Iterable[Round]) -> None:
    """With the tournament locked, score these finished rounds, and add up the totals."""
    strikes = dict(tournament.entrants.listed().values_list("player", "struck"))
    for round in rounds:
        _score(tournament, round, strikes)
    _add_up(tournament)
    tournament.note_change()


def _score(tournament: Tournament, round: Round, strikes: Mapping[int, list[int]]) -> None:
    """It reads plain rows, as models take far longer, and on SQLite every move waits meanwhile."""
    rows: Iterable[Any] = round.games.values_list(*_READ, named=True)
    games = [
        game
        for game in rows
        if game.player in strikes
        and not why_void(tournament, game, round.number in strikes[game.player], game.moves > 0)
    ]
    places = places_of(games, contest_named(TOURNAMENT).order, final=True)
    points = points_for([place.rank for place in places])
    results = [
        (game.pk, round.pk, place.rank, place.of, place.joint, place.decided_by or "", earned)
        for game, place, earned in zip(games, places, points, strict=True)
    ]
    round.results.all().delete()
    write_rows(_INSERT, results)


def _add_up(tournament: Tournament) -> None:
    entrants = list(tournament.entrants.all())
    rounds = tournament.rounds.exclude(finished_at=None).count()
    earned: defaultdict[int, list[float | None]] = defaultdict(lambda: [None] * rounds)
    programs = set()
    results = Result.objects.filter(round__tournament=tournament)
    for player_id, by_program, number, points in results.values_list(
        "game__player", "game__by_program", "round__number", "points"
    ):
        earned[player_id][number - 1] = points
        if by_program:
            programs.add(player_id)
    for entrant in entrants:
        entrant.round_points = earned[entrant.player_id]
        entrant.points = total_of(entrant.round_points, tournament.drop_worst)
        entrant.by_program |= entrant.player_id in programs
    # As an upsert, since `bulk_update` takes ten times as long.
    Entrant.objects.bulk_create(
        entrants,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["round_points", "points", "by_program"],
    )
