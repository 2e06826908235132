"""OpenSkill ratings, from quick matches only. People and programs have their own."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations
from typing import Any

from django.db import transaction
from django.db.models import Q

from games.contests.ratings import Estimate, after_result
from games.play.kinds import Among
from games.races.models import Race, Rating, RatingChange, Rule, Seat

_RULE = Rule.LOSSES_STAND


def was_played(seats: Sequence[Seat]) -> bool:
    """Say whether anyone sent a card home in a finished match."""
    return any(seat.game.score_moves for seat in seats)


def stands(seat: Seat, rival: Seat, rule: int) -> bool:
    """Say whether a match moves this player's rating.

    Nobody loses to a result that is held or struck, or to a program among people, and such a
    result gains nothing. Yet neither a token nor a hold is a way out of a lost match.
    """
    if rule < Rule.LOSSES_STAND and not seat.game.counts:
        return False
    if _is_fair(seat) and _is_fair(rival):
        return True
    winner = min(seat, rival, key=lambda each: each.rank or 0)
    return seat.rank != rival.rank and _is_fair(winner)


def _is_fair(seat: Seat) -> bool:
    return seat.game.counts and (seat.race.among == Among.PROGRAMS or not seat.game.by_program)


def after_change(before: Estimate, change: RatingChange, ranks: Sequence[int | None]) -> Estimate:
    """`ranks` are the player's and then the rival's."""
    if change.rule >= Rule.DRAWS_STAND and ranks[0] == ranks[1]:
        # OpenSkill would grow surer of both players, which lifts both ratings.
        return before._replace(matches=before.matches + 1)
    rival = Estimate(change.rival_mu, change.rival_sigma)
    return after_result([before, rival], [rank or 0 for rank in ranks])[0]


def record(race: Race, seats: Sequence[Seat]) -> None:
    """Rate two ranked seats, inside the transaction that finishes their race."""
    # In one order everywhere, so that two matches that end together cannot deadlock.
    seats = sorted(seats, key=lambda seat: seat.player_id)
    ratings = [_locked_rating(seat.player_id, race.format, race.among) for seat in seats]
    sides = [(seat, Estimate.of(rating)) for seat, rating in zip(seats, ratings, strict=True)]
    for rating, ((seat, old), (rival, theirs)) in zip(ratings, permutations(sides), strict=True):
        change = RatingChange(
            seat=seat,
            player_id=seat.player_id,
            format=race.format,
            among=race.among,
            rule=_RULE,
            rival_mu=theirs.mu,
            rival_sigma=theirs.sigma,
        )
        _keep(rating, _apply(change, old, seat, rival))


@transaction.atomic
def recount(player_id: int) -> None:
    """Mend their ratings and their rivals', after a result is held, struck or let back."""
    in_doubt = Q(game__held=True) | Q(game__struck=True) | Q(rating_change__void=True)
    mine = Seat.objects.filter(in_doubt, player=player_id, race__rated=True)
    races = list(Race.objects.filter(pk__in=mine.values("race")))
    outdated = {
        (seat.player_id, seat.race.format, seat.race.among)
        for seat, rival in _sides(races)
        if seat.rating_change.void == stands(seat, rival, seat.rating_change.rule)
    }
    for each in sorted(outdated):
        _work_out_again(_locked_rating(*each))
    for race in races:
        race.announce()


def _work_out_again(rating: Rating) -> None:
    """Go match by match, against each rival as they were rated at the time."""
    changes = RatingChange.objects.filter(
        player=rating.player_id, format=rating.format, among=rating.among
    )
    # Their numbers shift, and no two that count may have the same.
    changes.update(void=True)
    estimate = Estimate()
    for seat, rival in _sides(changes.values("seat__race")):
        if seat.player_id == rating.player_id:
            estimate = _apply(seat.rating_change, estimate, seat, rival)
    _keep(rating, estimate)


def _sides(races: Iterable[Any]) -> Iterator[tuple[Seat, Seat]]:
    """Pair each seat with its rival's, in those matches that were rated, oldest first."""
    seats = Seat.objects.filter(race__in=races, rating_change__isnull=False)
    matches: defaultdict[str, list[Seat]] = defaultdict(list)
    for seat in seats.select_related("race", "game", "rating_change").order_by("rating_change"):
        matches[seat.race_id].append(seat)
    for first, second in matches.values():
        yield from ((first, second), (second, first))


def _apply(change: RatingChange, old: Estimate, seat: Seat, rival: Seat) -> Estimate:
    change.void = not stands(seat, rival, change.rule)
    new = old if change.void else after_change(old, change, [seat.rank, rival.rank])
    change.gain = new.points - old.points
    new.copy_to(change)
    change.save()
    return new


def _keep(rating: Rating, estimate: Estimate) -> None:
    if estimate.matches:
        estimate.copy_to(rating)
        rating.save()
    else:
        rating.delete()


def _locked_rating(player_id: int, format: str, among: str) -> Rating:
    rating, _ = Rating.objects.select_for_update().get_or_create(
        player_id=player_id, format=format, among=among, defaults=Estimate()._asdict()
    )
    return rating
