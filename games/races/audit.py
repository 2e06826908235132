"""What `audit` checks of a race: its ending, its ranks and its ratings."""

import math
from collections.abc import Iterator

from django.db.models import Q

from games.contests import rounds, sealing
from games.contests.ratings import Estimate
from games.play.models import Game
from games.races.models import RACE, Race, Rating, RatingChange, Rule, Seat
from games.races.racing import final_ranks
from games.races.ratings import after_change, stands, was_played


def differences(game: Game) -> Iterator[str]:
    # One query, so that a race that ends meanwhile is seen wholly before or wholly after.
    seats = list(
        Seat.objects.filter(race__seats__game=game).select_related("game", "race", "player")
    )
    if not seats:
        yield "it has no seat in any race"
        return
    mine = [seat.game_id for seat in seats].index(game.pk)
    race = seats[mine].race
    if race.deal is not None:
        yield from rounds.differences(race, seats[mine].game)
    is_over = all(seat.game.is_finished for seat in seats)
    if is_over != (race.finished_at is not None):
        yield f"its race is stored as {race.status}, which its games do not bear out"
    elif is_over and race.pk in sealing.holders(RACE):
        yield "its deal was not sealed when its contest ended"
    elif is_over:
        ranks = final_ranks(seats)
        if seats[mine].rank != ranks[mine]:
            yield f"its rank is stored as {seats[mine].rank} but works out as {ranks[mine]}"
        yield from _in_the_ratings(race, seats, [rank or 0 for rank in ranks], mine)


def _in_the_ratings(race: Race, seats: list[Seat], ranks: list[int], mine: int) -> Iterator[str]:
    changes = list(RatingChange.objects.filter(seat__in=seats).order_by("seat"))
    # The first rule rated a match even if nobody played it.
    counts = was_played(seats) or any(change.rule == Rule.OPENSKILL for change in changes)
    if len(changes) != (due := len(seats) if race.rated and counts else 0):
        yield f"its race changed {len(changes)} ratings, and should have changed {due}"
    elif any((change.format, change.among) != (race.format, race.among) for change in changes):
        yield "its race changed the ratings of another format or kind of player"
    elif changes and changes[mine].void == stands(seats[mine], seats[1 - mine], changes[mine].rule):
        yield "whether its match moves its player's rating is stored wrongly"
    elif changes and not changes[mine].void:
        yield from _in_the_change(changes[mine], [ranks[mine], ranks[1 - mine]])


def _in_the_change(change: RatingChange, ranks: list[int]) -> Iterator[str]:
    before = Estimate.of(_nth(change, change.matches - 1))
    expected = after_change(before, change, ranks)
    if not _agree(change, expected) or change.gain != expected.points - before.points:
        yield f"its rating is stored as {change} but works out as {expected.points}"
    current = Estimate.of(Rating.objects.filter(_like(change)).first())
    if current.matches < change.matches or not _agree(_nth(change, current.matches), current):
        yield "its player's rating is not the one that their last match left"


def _like(change: RatingChange) -> Q:
    return Q(player=change.player_id, format=change.format, among=change.among)


def _nth(like: RatingChange, matches: int) -> RatingChange | None:
    return RatingChange.objects.filter(_like(like), void=False, matches=matches).first()


def _agree(change: RatingChange | None, estimate: Estimate) -> bool:
    return all(map(math.isclose, Estimate.of(change), estimate))
