"""Starting a race, and leaving it."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.accounts.models import User
from games.accounts.quotas import Asker
from games.computers import rivals
from games.contests import sealing
from games.core.errors import Conflict, Forbidden
from games.core.words import filled
from games.play import log, pool
from games.play.models import Game
from games.play.state import RESIGN
from games.play.submitting import end_game
from games.races import rooms
from games.races.formats import Format
from games.races.models import FEWEST_PLAYERS, RACE, Race
from games.solver import Difficulty

COUNTDOWN = timedelta(seconds=5)
_A_COMPUTERS_MOVES = 75
"""What its full game stores beyond what every game is charged. Its moves have no ids."""


@transaction.atomic
def start(race_id: str, host: User, by_program: bool = False) -> None:
    """Computers do not race alone, so a host who has seated only them takes a seat too."""
    User.objects.lock_to_act(host)
    race = Race.objects.locked().find(race_id)
    if race.host_id != host.pk:
        raise Forbidden(
            filled(_("Only the host, %(host)s, can start this race."), host=race.host.username)
        )
    rooms.require_waiting(race)
    if race.seats.exists() and not race.seats.people().exists():
        rooms.join(race.pk, host, by_program)
    if race.seats.count() < FEWEST_PLAYERS:
        raise Conflict(_("A race needs two players. Share its link with a friend."))
    begin(race)


def begin(race: Race) -> None:
    """Of a locked, waiting room: draw its deal, and give every game the same clock."""
    now = timezone.now()
    origin = {"mode": RACE, "day": now.date().isoformat(), "rated": race.rated}
    if is_sprint := race.format == Format.SPRINT:
        origin["format"] = Format.SPRINT.value
    elif computers := race.seats.count() - race.seats.people().count():
        Asker.now().store(computers * _A_COMPUTERS_MOVES, in_contest=True)
    Asker.now().use_deals(1)
    race.deal = pool.draw_in_turn(origin, Difficulty(race.grade), sprint=is_sprint)
    sealing.hold(race.deal, RACE, race.pk)
    race.opens_at = now + COUNTDOWN
    race.closes_at = race.opens_at + timedelta(minutes=race.minutes)
    race.save()
    game_ids = list(race.seats.values_list("game", flat=True))
    Game.objects.filter(pk__in=game_ids).update(
        deal=race.deal,
        prefix=race.deal.prefix,
        opens_at=race.opens_at,
        started_at=race.opens_at,
        closes_at=race.closes_at,
    )
    log.terms_changed(game_ids)
    for seat in race.seats.select_related("player", "game__deal"):
        if seat.is_computer:
            rivals.start_playing(seat.game)
    race.announce()


def leave(race_id: str, player: User) -> None:
    """Once the race has started, the player is ranked as they stand."""
    with transaction.atomic():
        race = Race.objects.locked().find(race_id)
        if race.status == "waiting":
            rooms.vacate(race, player)
            return
        race.seats.filter(player=player, game__finished_at=None).update(left=True)
    # Outside the lock: a game that is finishing takes its own row first, and then the race's.
    resign_leavers(race)


def resign_leavers(race: Race) -> None:
    """Not during the countdown, since a game that has ended shows its cards."""
    if race.status == "running":
        leavers = Game.objects.filter(seat__race=race, seat__left=True, finished_at=None)
        for game_id in leavers.values_list("pk", flat=True):
            end_game(game_id, RESIGN)
