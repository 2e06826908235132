"""A tournament's times. Days and weeks are counted on the wall, through daylight saving.

A weekly tournament's next week is made when this week's is due to start, or is cancelled.
"""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.core.errors import Conflict, Refused
from games.core.text.words import filled
from games.tournaments import access
from games.tournaments.models import MOST_DAYS, Tournament

_FURTHEST = timedelta(days=366)
_JUST_PASSED = timedelta(minutes=2)
"""A form has no seconds, and takes a while to fill in."""
UNPLAYED_WEEKS = 8
"""After so many in a row in which nobody scored, it is no longer repeated."""
_WEEK = timedelta(weeks=1)
_COPIED = (
    *("name", "club", "round_count", "format", "minutes", "grade", "pace", "drop_worst"),
    *("guests", "programs", "time_zone", "break_minutes", "days", "weekly"),
)


def in_zone(moment: datetime, zone: ZoneInfo) -> datetime:
    """Give a time in UTC. One with no offset is a time on the wall in `zone`."""
    if not 2000 <= moment.year < 3000:
        raise Refused(_("Choose a time within the next year."), status=422)
    return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)


def on_the_wall(moment: datetime, zone: ZoneInfo) -> datetime:
    return moment.astimezone(zone).replace(tzinfo=None) if moment.tzinfo else moment


def days_after(moment: datetime, days: int, zone: ZoneInfo) -> datetime:
    return in_zone(on_the_wall(moment, zone) + timedelta(days=days), zone)


def checked_start(tournament: Tournament, start: datetime) -> datetime:
    start = in_zone(start, tournament.zone)
    if start < timezone.now() - _JUST_PASSED:
        raise Refused(_("That time has passed. Choose a later one."), status=422)
    if start > timezone.now() + _FURTHEST:
        raise Refused(_("Choose a time within the next year."), status=422)
    return start


def checked_deadline(tournament: Tournament, start: datetime, deadline: datetime) -> datetime:
    deadline = in_zone(deadline, tournament.zone)
    if tournament.is_live:
        raise Refused(_("Only open rounds have a deadline."), status=422)
    if deadline <= max(start, timezone.now()):
        raise Refused(_("The deadline must come after the start."), status=422)
    if deadline > days_after(start, MOST_DAYS, tournament.zone):
        too_long = _("An open round can last up to %(days)s days.")
        raise Refused(filled(too_long, days=MOST_DAYS), status=422)
    return deadline


def closing(tournament: Tournament, opens_at: datetime) -> datetime:
    """Say when a round that opens then closes. A deadline that has passed by then is put off."""
    if tournament.is_live:
        return opens_at + timedelta(minutes=tournament.minutes)
    deadline = tournament.next_deadline or opens_at
    while deadline <= opens_at:
        deadline = days_after(deadline, tournament.days, tournament.zone)
    return deadline


def set_times(tournament: Tournament, start: datetime, deadline: datetime | None) -> None:
    """Set the times of its first round, and remember them as times on the wall."""
    zone = tournament.zone
    tournament.local_start = on_the_wall(start, zone).isoformat()
    tournament.next_round_at = in_zone(start, zone)
    tournament.repeat_at = tournament.next_round_at if tournament.weekly else None
    if deadline is not None:
        tournament.local_deadline = on_the_wall(deadline, zone).isoformat()
        tournament.next_deadline = in_zone(deadline, zone)


def _change_usual_time(tournament: Tournament, start: datetime | None) -> None:
    """Later weeks start a whole number of weeks after `start`. An open round keeps its length."""
    if start is None or tournament.repeat_at is None or tournament.current is not None:
        refusal = _("Set the weekly time on the latest week’s tournament, before it starts.")
        raise Conflict(refusal)
    deadline = None
    if tournament.local_deadline:
        usual_start = datetime.fromisoformat(tournament.local_start)
        length = datetime.fromisoformat(tournament.local_deadline) - usual_start
        deadline = on_the_wall(start, tournament.zone) + length
    set_times(tournament, start, deadline)


@transaction.atomic
def repeat(seen: Tournament) -> None:
    """Weeks that passed while the server was down are skipped. Players join each week anew."""
    last, now = access.locked(seen.pk), timezone.now()
    if last.repeat_at is None or last.repeat_at > now:
        return
    last.repeat_at, last.weekly = None, not _is_forsaken(last)
    last.save()
    last.announce()
    if not last.weekly:
        return
    start, later = datetime.fromisoformat(last.local_start), _WEEK
    while in_zone(start + later, last.zone) <= now:
        later += _WEEK
    deadline = datetime.fromisoformat(last.local_deadline) + later if last.local_deadline else None
    following = Tournament(follows=last, **{field: getattr(last, field) for field in _COPIED})
    set_times(following, start + later, deadline)
    following.save_with_code()
    following.organisers.set(last.organisers.all())


def _is_forsaken(tournament: Tournament) -> bool:
    if tournament.entrants.exists():
        return False
    for _week in range(UNPLAYED_WEEKS):
        if tournament.follows is None:
            return False
        tournament = tournament.follows
        if tournament.entrants.filter(points__gt=0).exists():
            return False
    return True


@transaction.atomic
def stop_repeating(seen: Tournament) -> None:
    """Any week that has been made already stays, as the last."""
    tournament_id: str | None = seen.pk
    while tournament_id is not None:
        tournament = access.locked(tournament_id)
        tournament.weekly, tournament.repeat_at = False, None
        tournament.save(update_fields=["weekly", "repeat_at"])
        tournament.announce()
        following = Tournament.objects.filter(follows=tournament)
        tournament_id = following.values_list("pk", flat=True).first()


@transaction.atomic
def schedule(tournament_id: str, starts_at: datetime | None, every_week: bool = False) -> None:
    """Set, move or clear the time of the next round and, if asked, the usual time each week."""
    tournament = access.locked(tournament_id)
    access.require_unfinished(tournament)
    if tournament.in_play:
        raise Conflict(_("The next round cannot start until this one has ended."))
    if starts_at is not None:
        starts_at = checked_start(tournament, starts_at)
    if every_week:
        _change_usual_time(tournament, starts_at)
    tournament.next_round_at, tournament.active_at = starts_at, timezone.now()
    tournament.save()
    tournament.announce()
