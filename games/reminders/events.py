"""Writes a player's calendar. Whoever has its address can read it, so it names no player."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from urllib.parse import urljoin, urlsplit
from zoneinfo import ZoneInfo

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext
from icalendar import Alarm, Calendar, Event

from games.reminders.models import Reminder
from games.tournaments.models import Tournament
from games.tournaments.timetable import closing

_AHEAD = timedelta(weeks=5)
"""An app keeps its last copy of a calendar that has gone, so the reminders in it must run out."""
_REFRESH = timedelta(hours=1)
_LENGTH = timedelta(minutes=15)
_WARNING = timedelta(minutes=15)
_DAY = timedelta(days=1)


def calendar_of(reminder: Reminder, origin: str) -> bytes:
    """It is in the active language, and its links lead to `origin`."""
    now = timezone.now()
    uid, maker = f"reminder-{reminder.pk}", "-//Rouge et Noir//Reminders//EN"
    calendar = Calendar.new(name=settings.SITE_NAME, prodid=maker, uid=uid)
    calendar.add("refresh-interval", _REFRESH, {"VALUE": "DURATION"})
    start = datetime.combine(now.date() - _DAY, reminder.at, ZoneInfo(reminder.time_zone))
    title = f"{gettext('Daily challenge')} · {settings.SITE_NAME}"
    daily = _event(uid, title, urljoin(origin, "/daily"), start, start + _LENGTH, timedelta())
    daily.add("rrule", {"freq": "daily", "until": now + _AHEAD})
    calendar.add_component(daily)
    # Only a club's: the link to any other tournament would let a stranger join it.
    for tournament in Tournament.objects.of_player(reminder.player).exclude(club=None).coming():
        link = urljoin(origin, tournament.get_absolute_url())
        for number, opens, closes in _rounds_of(tournament):
            uid = f"{tournament.pk}-{number}"
            calendar.add_component(_event(uid, tournament.name, link, opens, closes, _WARNING))
    calendar.add_missing_timezones(start.date() - _DAY, (now + _AHEAD).date() + 2 * _DAY)
    return bytes(calendar.to_ical())


def _rounds_of(tournament: Tournament) -> Iterator[tuple[int, datetime, datetime]]:
    """Give the round in play and the next, if it has a time."""
    later = timedelta()
    # Live rounds that follow each other by themselves make one sitting.
    if tournament.is_live and tournament.break_minutes is not None:
        later = timedelta(minutes=tournament.break_minutes + tournament.minutes)
    if current := tournament.in_play:
        rest = later * (tournament.round_count - current.number)
        yield current.number, current.opens_at, current.closes_at + rest
    if opens := tournament.next_round_at:
        number = tournament.round + 1
        yield number, opens, closing(tournament, opens) + later * (tournament.round_count - number)


def _event(
    uid: str, title: str, link: str, start: datetime, end: datetime, warning: timedelta
) -> Event:
    # Some apps show no URL, but all show a description.
    event = Event.new(summary=title, description=link, url=link, start=start, end=end)
    event.uid, event.transparency = f"{uid}@{urlsplit(link).hostname}", "TRANSPARENT"
    alarm = Alarm(action="DISPLAY", description=title)
    alarm.TRIGGER = -warning
    event.add_component(alarm)
    return event
