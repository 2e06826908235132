"""A race ends in the transaction that ends its last game."""

from collections.abc import Sequence

from django.utils import timezone

from games.contests import sealing
from games.contests.contest import contest_named
from games.contests.ranking import places_of
from games.races import ratings
from games.races.models import RACE, Race, Seat


def final_ranks(seats: Sequence[Seat]) -> list[int]:
    places = places_of([seat.game for seat in seats], contest_named(RACE).order, final=True)
    return [place.rank for place in places]


def finish_if_over(race_id: str) -> None:
    # Two last finishers each see the other still playing, until one waits here for the other.
    race = Race.objects.locked().unfinished().filter(pk=race_id).first()
    if race is None:
        return
    seats = list(race.seats.select_related("game"))
    if not all(seat.game.is_finished for seat in seats):
        return
    for seat, rank in zip(seats, final_ranks(seats), strict=True):
        seat.rank = rank
    Seat.objects.bulk_update(seats, ["rank"])
    assert race.closes_at is not None
    race.finished_at = min(timezone.now(), race.closes_at)
    race.save(update_fields=["finished_at"])
    sealing.release(RACE, race.pk)
    if race.rated:
        ratings.record(seats)
    race.announce()
