"""Weekly tournaments. Next week's is made when this week's is due to start, or is cancelled."""

from datetime import datetime, timedelta
from operator import sub

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.core.errors import Conflict
from games.tournaments import access, times
from games.tournaments.codes import save_with_code
from games.tournaments.models import Tournament

UNPLAYED_WEEKS = 8
"""After so many in a row in which nobody scored, it is no longer repeated."""
_WEEK = timedelta(weeks=1)
_COPIED = (
    *("name", "club", "round_count", "format", "minutes", "grade", "pace", "drop_worst"),
    *("guests", "programs", "time_zone", "break_minutes", "days", "weekly"),
)


def set_times(tournament: Tournament, start: datetime, deadline: datetime | None) -> None:
    """Of its first round. They are remembered as times on the wall."""
    zone = tournament.zone
    tournament.local_start = times.on_the_wall(start, zone).isoformat()
    tournament.next_round_at = times.in_zone(start, zone)
    tournament.repeat_at = tournament.next_round_at if tournament.weekly else None
    if deadline is not None:
        tournament.local_deadline = times.on_the_wall(deadline, zone).isoformat()
        tournament.next_deadline = times.in_zone(deadline, zone)


def change_usual_time(tournament: Tournament, start: datetime | None) -> None:
    """Later weeks start a whole number of weeks after `start`. An open round keeps its length."""
    if start is None or tournament.repeat_at is None or tournament.current is not None:
        refusal = _("Set the weekly time on the latest week’s tournament, before it starts.")
        raise Conflict(refusal)
    deadline = None
    if tournament.local_deadline:
        usual = map(datetime.fromisoformat, (tournament.local_deadline, tournament.local_start))
        deadline = times.on_the_wall(start, tournament.zone) + sub(*usual)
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
    while times.in_zone(start + later, last.zone) <= now:
        later += _WEEK
    deadline = datetime.fromisoformat(last.local_deadline) + later if last.local_deadline else None
    following = Tournament(follows=last, **{field: getattr(last, field) for field in _COPIED})
    set_times(following, start + later, deadline)
    save_with_code(following)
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
