"""The scoring rule: in a round, 1 point for playing, 1 for each player beaten and ½ for a tie."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from games.contests.contest import contest_named
from games.contests.ranking import places_of
from games.core.db.queries import write_rows
from games.play.models import Game
from games.play.modes import Place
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
    """Of everyone who played one round."""
    sharing = Counter(ranks)
    return [len(ranks) - rank + 1 - (sharing[rank] - 1) / 2 for rank in ranks]


def dropped_round(points: RoundPoints, drop_worst: bool) -> int | None:
    """The earliest of the worst, once two rounds have finished."""
    if not drop_worst or len(points) < 2:
        return None
    return 1 + min(range(len(points)), key=lambda index: points[index] or 0)


def total_of(points: RoundPoints, drop_worst: bool) -> float:
    dropped = dropped_round(points, drop_worst)
    return sum(each or 0 for number, each in enumerate(points, 1) if number != dropped)


def why_void(
    tournament: Tournament, number: int, game: Game, entrant: Entrant | None, has_moved: bool
) -> Void | None:
    """`entrant` is None for a player who is removed or banned."""
    if entrant is None:
        return "removed"
    if game.struck or number in entrant.struck:
        return "struck"
    if game.second_look:
        return "second_look"
    if not tournament.programs and (game.by_program or game.held):
        return "program" if game.by_program else "held"
    return None if has_moved else "absent"


def place_of(result: Result) -> Place:
    facts = {field: getattr(result, field) for field in ("rank", "of", "joint")}
    return Place.model_validate({**facts, "decided_by": result.decided_by or None, "final": True})


def recount(tournament: Tournament, rounds: Iterable[Round]) -> None:
    """With the tournament locked: score these finished rounds, and add up the totals."""
    entrants = list(tournament.entrants.all())
    shown = set(tournament.entrants.listed().values_list("pk", flat=True))
    listed = {each.player_id: each for each in entrants if each.pk in shown}
    for round in rounds:
        _score(tournament, round, listed)
    _add_up(tournament, entrants)
    tournament.note_change()


def _score(tournament: Tournament, round: Round, listed: Mapping[int, Entrant]) -> None:
    """In plain rows, as models take far longer, and on SQLite every move waits meanwhile."""
    rows: Iterable[Any] = round.games.values_list(*_READ, named=True)
    games = [
        game
        for game in rows
        if not why_void(tournament, round.number, game, listed.get(game.player), game.moves > 0)
    ]
    places = places_of(games, contest_named(TOURNAMENT).order, final=True)
    points = points_for([place.rank for place in places])
    results = [
        (game.pk, round.pk, place.rank, place.of, place.joint, place.decided_by or "", earned)
        for game, place, earned in zip(games, places, points, strict=True)
    ]
    round.results.all().delete()
    write_rows(_INSERT, results)


def _add_up(tournament: Tournament, entrants: Sequence[Entrant]) -> None:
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
