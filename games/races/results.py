"""A race ends in the transaction that ends its last game."""

from collections.abc import Sequence
from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from games.play.models import Game, Mode
from games.play.signals import game_finished
from games.play.stock import seal
from games.races import ratings
from games.races.models import Race, Seat


def ranks_of(scores: Sequence[tuple[int, int]]) -> list[int]:
    """From (cards home, when the last of them went home). Equal scores share a rank."""
    keys = [(-cards_home, reached) for cards_home, reached in scores]
    return [1 + sum(other < key for other in keys) for key in keys]


def final_ranks(seats: Sequence[Seat]) -> list[int]:
    return ranks_of([(seat.game.cards_home, seat.game.score_ms) for seat in seats])


@receiver(game_finished)
def finish_with_the_last_game(game: Game, **_: Any) -> None:
    if game.mode != Mode.RACE:
        return
    # Two last finishers each see the other still playing, until one waits here for the other.
    race = Race.objects.locked().unfinished().filter(deal=game.deal).first()
    if race is None:
        return
    seats = list(race.seats.select_related("game"))
    if not all(seat.game.is_finished for seat in seats):
        return
    for seat, rank in zip(seats, final_ranks(seats), strict=True):
        seat.rank = rank
    Seat.objects.bulk_update(seats, ["rank"])
    assert game.deal is not None
    assert race.closes_at is not None
    race.finished_at = min(timezone.now(), race.closes_at)
    race.save(update_fields=["finished_at"])
    seal(game.deal)
    if race.rated:
        ratings.record(seats)
    race.announce()
