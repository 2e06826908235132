"""A race ends in the transaction that ends its last game."""

from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from games.computers import rivals
from games.contests import sealing
from games.contests.contest import contest_named
from games.contests.ranking import places_of
from games.races import ratings
from games.races.models import RACE, Race, Seat


def final_ranks(seats: Sequence[Seat]) -> list[int | None]:
    """A computer has none."""
    people = [seat for seat in seats if not seat.is_computer]
    places = places_of([seat.game for seat in people], contest_named(RACE).order, final=True)
    ranks = {seat.pk: place.rank for seat, place in zip(people, places, strict=True)}
    return [ranks.get(seat.pk) for seat in seats]


def finish_if_over(race_id: str, finisher_id: int) -> None:
    # Two last finishers each see the other still playing, until one waits here for the other.
    race = Race.objects.locked().unfinished().filter(pk=race_id).first()
    if race is None:
        return
    seats = list(race.seats.select_related("game", "player"))
    if playing := [seat for seat in seats if not seat.game.is_finished]:
        by_a_person = any(seat.player_id == finisher_id and not seat.is_computer for seat in seats)
        if by_a_person and all(seat.is_computer for seat in playing):
            transaction.on_commit(lambda: rivals.settle(RACE, race_id), robust=True)
        return
    for seat, rank in zip(seats, final_ranks(seats), strict=True):
        seat.rank = rank
    Seat.objects.bulk_update(seats, ["rank"])
    assert race.closes_at is not None
    race.finished_at = min(timezone.now(), race.closes_at)
    race.save(update_fields=["finished_at"])
    sealing.release(RACE, race.pk)
    if race.rated and ratings.was_played(seats):
        ratings.record(race, seats)
    race.announce()
