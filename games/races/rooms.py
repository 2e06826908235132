"""A room before its race: opening it, and taking and giving up seats."""

import math
from collections.abc import Sequence

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games.accounts.models import User
from games.accounts.ranked import require_ranked
from games.computers import rivals
from games.contests.contest import contest_named
from games.core.errors import Conflict, Forbidden, NotFound, TooMany
from games.core.http.throttle import throttle
from games.core.text.words import Text, filled
from games.play import log
from games.play.models import Game
from games.play.practice import allow_new_game
from games.races.models import BARRED_FOR, RACE, Race, Races, Seat


def races_of(player: User) -> Races:
    """List the unfinished races that a player hosts or sits in."""
    seated = Seat.objects.filter(player=player, rank=None).values("race")
    races = Race.objects.unfinished().filter(Q(host=player) | Q(pk__in=seated))
    return races.order_by("-created_at")


def races_to_leave(player: User) -> Races:
    """List their rooms that have not started, and the races in which they are still playing."""
    playing = Seat.objects.filter(player=player, rank=None, left=False, game__finished_at=None)
    return races_of(player).filter(Q(opens_at=None) | Q(pk__in=playing.values("race")))


@transaction.atomic
def open_room(host: User, computers: Sequence[int] = (), **fields: object) -> Race:
    """`computers` has the levels to seat, and `fields` are the race's."""
    User.objects.lock_to_act(host)
    _require_under_limit(host)
    limit = settings.RACES_PER_HOUR
    hourly = ngettext_lazy(
        "An account can open %(count)s race an hour.",
        "An account can open %(count)s races an hour.",
        "count",
    )
    throttle(f"races:{host.pk}", limit=limit, seconds=3600, message=filled(hourly, count=limit))
    race = Race.objects.create(host=host, **fields)
    for level in computers:
        _seat_computer(race, level)
    race.announce()
    return race


@transaction.atomic
def join(race_id: str, player: User, by_program: bool = False) -> Seat:
    """Joining again returns the same seat, at any stage."""
    User.objects.lock_to_act(player)
    race = Race.objects.locked().find(race_id)
    if seat := race.seats.filter(player=player).first():
        return seat
    _require_waiting(race)
    _require_welcome(race, player)
    _require_free_seat(race)
    _require_under_limit(player, besides=race)
    allow_new_game(player)
    race.removals.filter(player=player).delete()
    seat = add_seat(race, player, by_program)
    _changed(race)
    return seat


def add_seat(race: Race, player: User, by_program: bool = False) -> Seat:
    game = contest_named(RACE).enter(
        player,
        race.pk,
        by_program=by_program,
        private=not (race.listed or race.rated),
        page=race.get_absolute_url(),
        topic=race.topic,
    )
    seat = Seat(race=race, player=player, game=game)
    seat.ready = seat.is_computer
    # With no game until now, any connection is to the room.
    seat.seen_at = timezone.now() if seat.is_here else None
    seat.save()
    return seat


@transaction.atomic
def add_computer(race_id: str, host: User, level: int) -> None:
    """A level sits once, so adding it again changes nothing."""
    race = hosted_room(race_id, host, _("Only the host can add a computer."))
    _seat_computer(race, level)
    _changed(race)


def _seat_computer(race: Race, level: int) -> None:
    computer = rivals.account_for(level)
    if race.seats.filter(player=computer).exists():
        return
    _require_free_seat(race)
    if race.seats.count() - race.seats.people().count() == race.capacity - 1:
        raise Conflict(_("Computers cannot take every seat in a race."))
    add_seat(race, computer)


@transaction.atomic
def set_ready(race_id: str, player: User, ready: bool) -> None:
    race = Race.objects.locked().find(race_id)
    _require_waiting(race)
    if not race.seats.filter(player=player).update(ready=ready):
        raise Forbidden(_("Join the race first."))
    _changed(race)


@transaction.atomic
def remove(race_id: str, host: User, name: str) -> None:
    """The host can remove anyone before the start. A person cannot come straight back."""
    race = hosted_room(race_id, host, _("Only the host can free a seat."))
    seat = race.seats.filter(player__in=User.objects.named(name)).first()
    if seat is None:
        raise NotFound(_("Nobody of that name has a seat in this race."))
    if not seat.is_computer and seat.player_id != host.pk:
        race.removals.update_or_create(player=seat.player, defaults={"at": timezone.now()})
    vacate(race, seat.player)


def note_arrival(race_id: str, player_id: int) -> None:
    """From now on, this player's absence from the room, or its rematch, means they have gone."""
    here = Q(race=race_id) | Q(race__follows=race_id, race__opens_at=None)
    if seat := Seat.objects.playing().filter(here, player=player_id).first():
        Seat.objects.filter(pk=seat.pk).update(seen_at=timezone.now())


def vacate(race: Race, player: User) -> None:
    """Leave a locked, waiting room. The host's role passes on, and the last person closes it."""
    if race.host_id != player.pk and not race.seats.filter(player=player).exists():
        return
    _discard(race.games.filter(player=player))
    if race.host_id == player.pk:
        heir = max(race.seats.people(), key=lambda seat: seat.is_here, default=None)
        if heir is None:
            close_room(race)
            return
        race.host_id = heir.player_id
    _changed(race)


def close_room(race: Race) -> None:
    """Close a locked, waiting room. No card was dealt, so it leaves no trace."""
    _discard(race.games)
    race.announce()
    race.delete()


def hosted_room(race_id: str, host: User, refusal: Text) -> Race:
    """Lock a waiting room for its host. Anyone else gets `refusal`, which may name the host."""
    race = Race.objects.locked().find(race_id)
    if race.host_id != host.pk:
        raise Forbidden(filled(refusal, host=race.host.username))
    _require_waiting(race)
    return race


def _require_waiting(race: Race) -> None:
    if race.status == "finished":
        raise Conflict(_("This race has already finished."))
    if race.status != "waiting":
        raise Conflict(_("This race has already started."))


def _require_welcome(race: Race, player: User) -> None:
    if race.follows_id and not Seat.objects.filter(race=race.follows_id, player=player).exists():
        raise Conflict(_("This is a rematch, so its seats are for the same players."))
    if removal := race.removals_in_force().filter(player=player).first():
        wait = (removal.at + BARRED_FOR - timezone.now()).total_seconds()
        message = ngettext_lazy(
            "The host took you out of this race. You can join again in %(count)s minute.",
            "The host took you out of this race. You can join again in %(count)s minutes.",
            "count",
        )
        raise Forbidden(filled(message, count=math.ceil(wait / 60)), code="removed")


def _require_free_seat(race: Race) -> None:
    if race.seats.count() >= race.capacity:
        full = ngettext_lazy(
            "This race is full: it has %(count)s seat.",
            "This race is full: it has %(count)s seats.",
            "count",
        )
        raise Conflict(filled(full, count=race.capacity))


def _require_under_limit(player: User, besides: Race | None = None) -> None:
    require_ranked(player)
    limit = settings.ROOMS_PER_ACCOUNT
    others = races_to_leave(player).exclude(pk=besides.pk if besides else "")
    if settings.RATE_LIMITS and others.count() >= limit:
        message = ngettext_lazy(
            "An account can be in %(count)s unfinished race at once. Leave one first.",
            "An account can be in %(count)s unfinished races at once. Leave one first.",
            "count",
        )
        raise TooMany(filled(message, count=limit))


def _discard(games: QuerySet[Game]) -> None:
    log.terms_changed(games.values_list("pk", flat=True))
    games.delete()


def _changed(race: Race) -> None:
    race.active_at = timezone.now()
    race.save(update_fields=["host", "active_at"])
    race.announce()
