"""A tournament's times. Days and weeks are counted on the wall, through daylight saving."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.core.errors import Refused
from games.core.text.words import filled
from games.tournaments.models import MOST_DAYS, Tournament

_FURTHEST = timedelta(days=366)
_JUST_PASSED = timedelta(minutes=2)
"""A form has no seconds, and takes a while to fill in."""


def in_zone(moment: datetime, zone: ZoneInfo) -> datetime:
    """In UTC. One with no offset is a time on the wall in `zone`."""
    if not 2000 <= moment.year < 3000:
        raise Refused(_("Choose a time within the next year."), status=422)
    return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC)


def on_the_wall(moment: datetime, zone: ZoneInfo) -> datetime:
    return moment.astimezone(zone).replace(tzinfo=None) if moment.tzinfo else moment


def days_after(moment: datetime, days: int, zone: ZoneInfo) -> datetime:
    return in_zone(on_the_wall(moment, zone) + timedelta(days=days), zone)


def check_start(start: datetime) -> None:
    if start < timezone.now() - _JUST_PASSED:
        raise Refused(_("That time has passed. Choose a later one."), status=422)
    if start > timezone.now() + _FURTHEST:
        raise Refused(_("Choose a time within the next year."), status=422)


def check_deadline(tournament: Tournament, start: datetime, deadline: datetime) -> None:
    if tournament.is_live:
        raise Refused(_("Only open rounds have a deadline."), status=422)
    if deadline <= max(start, timezone.now()):
        raise Refused(_("The deadline must come after the start."), status=422)
    if deadline > days_after(start, MOST_DAYS, tournament.zone):
        too_long = _("An open round can last up to %(days)s days.")
        raise Refused(filled(too_long, days=MOST_DAYS), status=422)


def closing(tournament: Tournament, opens_at: datetime) -> datetime:
    """Of the round that opens then. A deadline that passed before it could open is put off."""
    if tournament.is_live:
        return opens_at + timedelta(minutes=tournament.minutes)
    deadline = tournament.next_deadline or opens_at
    while deadline <= opens_at:
        deadline = days_after(deadline, tournament.days, tournament.zone)
    return deadline
