"""Starting a race, leaving it, ending it early, and what its end gives each seat."""

import math
from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games.accounts.models import AccountKind, User
from games.accounts.quotas import Asker
from games.computers import rivals
from games.contests import rounds
from games.contests.contest import contest_named
from games.contests.models import COUNTDOWN, EndedBy, Format
from games.contests.ranking import places_of
from games.contests.rounds import wait_for_the_rest
from games.core.errors import Conflict, Forbidden
from games.core.site_days import date_of
from games.core.text.words import filled
from games.races import rooms
from games.races.models import FEWEST_PLAYERS, RACE, Race, Seat

_A_COMPUTERS_MOVES = 75
"""What its full game stores beyond what every game is charged. Its moves have no ids."""


@transaction.atomic
def start(race_id: str, host: User, by_program: bool = False) -> None:
    """Computers do not race alone, so a host who has seated only them takes a seat too."""
    User.objects.lock_to_act(host)
    race = rooms.hosted_room(race_id, host, _("Only the host, %(host)s, can start this race."))
    if race.seats.exists() and not race.seats.people().exists():
        rooms.join(race.pk, host, by_program)
    if race.seats.count() < FEWEST_PLAYERS:
        raise Conflict(_("A race needs two players. Share its link with a friend."))
    begin(race)


def begin(race: Race) -> None:
    """Start a waiting room that is locked."""
    now = timezone.now()
    origin: dict[str, object] = {"day": date_of(now).isoformat(), "rated": race.rated}
    computers = race.games.filter(player__kind=AccountKind.COMPUTER).select_related("player")
    if race.format == Format.SPRINT:
        origin["format"] = Format.SPRINT.value
    elif count := computers.count():
        Asker.now().store(count * _A_COMPUTERS_MOVES, in_contest=True)
    Asker.now().use_deals(1)
    opens_at = now + COUNTDOWN
    times = (opens_at, opens_at + timedelta(minutes=race.minutes))
    rounds.open_round(race, times, race.format, race.grade, origin)
    for game in computers:
        rivals.start_playing(game)


@transaction.atomic
def leave(race_id: str, player: User) -> None:
    """Once the race has started, the player is ranked as they stand."""
    race = Race.objects.locked().find(race_id)
    if race.status == "waiting":
        rooms.vacate(race, player)
    else:
        race.seats.playing().filter(player=player).update(left=True)
        rounds.stop_leavers(race)


@transaction.atomic
def end(race_id: str, player: User) -> None:
    """Everyone is ranked as they stand. Asking again, or just too late, does no harm."""
    race = Race.objects.locked().find(race_id)
    is_host = race.host_id == player.pk and not race.rated
    if not (is_host or race.games.filter(player=player).exclude(finished_at=None).exists()):
        raise Forbidden(
            _("Only a player who has finished, or the host of an unrated race, can end it.")
        )
    if race.status in ("waiting", "countdown"):
        raise Conflict(_("This race has not started yet."))
    if not (race.takes_players and race.still_playing.exists()):
        rounds.end(race)
    elif is_host:
        rounds.end(race, EndedBy.HOST)
    else:
        _require_absence(race)
        rounds.end(race, EndedBy.ABSENCE)


def _require_absence(race: Race) -> None:
    wait = wait_for_the_rest(race)
    if wait is None or wait.shown is None:
        raise Conflict(_("Someone is still racing, so the race goes on."), code="still_racing")
    if (left := (wait.until - timezone.now()).total_seconds()) > 0:
        message = ngettext_lazy(
            "A rival may still come back. You can end the race in %(count)s second.",
            "A rival may still come back. You can end the race in %(count)s seconds.",
            "count",
        )
        raise Conflict(filled(message, count=math.ceil(left)), retry_after=left, code="too_soon")


def final_ranks(seats: Sequence[Seat]) -> list[int | None]:
    """Rank each seat. A computer gets no rank."""
    people = [seat for seat in seats if not seat.is_computer]
    places = places_of([seat.game for seat in people], contest_named(RACE).order, final=True)
    ranks = {seat.pk: place.rank for seat, place in zip(people, places, strict=True)}
    return [ranks.get(seat.pk) for seat in seats]
