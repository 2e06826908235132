"""Running a race again, with the same players and the same options."""

import contextlib
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.accounts.models import AccountKind, User
from games.computers import rivals
from games.core.errors import Conflict, Forbidden
from games.play.pool import NoDealReady
from games.races import racing, rooms
from games.races.models import FEWEST_PLAYERS, Race, Seat

OFFER_LIFE = timedelta(seconds=10)
"""How long an offer outlasts its player's page: long enough to reload it."""


@transaction.atomic
def offer(race_id: str, player: User, by_program: bool = False) -> Seat:
    """The first to ask opens the room. It starts by itself once everyone has asked."""
    User.objects.lock_to_act(player)
    race = Race.objects.locked().find(race_id)
    if not race.seats.filter(player=player).exists():
        raise Forbidden(_("Only those who ran a race can ask for a rematch."))
    if race.status != "finished":
        raise Conflict(_("This race has not finished yet."))
    sequel = Race.objects.locked().filter(follows=race).first() or _open(race, player)
    seat = rooms.join(sequel.pk, player, by_program)
    if sequel.status == "waiting":
        # A player who asks with no page open is a program, whose offer stands.
        seen_at = timezone.now() if sequel.is_followed_by(player.pk) else None
        sequel.seats.filter(player=player).update(seen_at=seen_at)
        rooms.set_ready(sequel.pk, player, True)
        start_if_agreed(sequel)
    return seat


def awaited(sequel: Race) -> list[str]:
    """Name whoever has yet to agree, or has agreed and then left the page."""
    if sequel.follows_id is None or sequel.status != "waiting":
        return []
    both = Seat.objects.people().filter(race__in=[sequel.follows_id, sequel.pk])
    both = both.filter(player__is_active=True).exclude(player__kind=AccountKind.DELETED)
    welcome = both.exclude(player__in=sequel.removals.values("player"))
    seats = welcome.select_related("race", "player")
    offers = [seat for seat in seats if seat.race == sequel and seat.ready]
    agreed = {seat.player for seat in offers if not seat.has_gone}
    return [str(seat) for seat in seats if seat.race != sequel and seat.player not in agreed]


def start_if_agreed(seen: Race) -> None:
    """If no deal is ready, the room goes on waiting, and a chore asks again."""
    if _is_agreed(seen):
        with transaction.atomic(), contextlib.suppress(NoDealReady):
            sequel = Race.objects.locked().waiting().filter(pk=seen.pk).first()
            if sequel and _is_agreed(sequel):
                racing.begin(sequel)


def drop_lapsed_offers(seen: Race) -> None:
    if _lapsed(seen):
        with transaction.atomic():
            waiting = Race.objects.locked().waiting().filter(pk=seen.pk)
            # Read again each time, since the last to go closes the room.
            while (sequel := waiting.first()) and (lapsed := _lapsed(sequel)):
                rooms.vacate(sequel, lapsed.player)


def _lapsed(sequel: Race) -> Seat | None:
    unseen = sequel.seats.filter(seen_at__lt=timezone.now() - OFFER_LIFE)
    return next((seat for seat in unseen if seat.has_gone), None)


def _open(race: Race, host: User) -> Race:
    levels = (rivals.level_of(seat.player) for seat in race.seats.select_related("player"))
    same = {field: getattr(race, field) for field in ("capacity", "minutes", "format", "grade")}
    return rooms.open_room(host, [level for level in levels if level], follows=race, **same)


def _is_agreed(sequel: Race) -> bool:
    return not awaited(sequel) and sequel.seats.count() >= FEWEST_PLAYERS
