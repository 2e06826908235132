"""Making a tournament."""

from typing import Annotated
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from ninja import Field, Schema

from games.accounts.models import AccountKind, User
from games.accounts.obscenity import checked_title
from games.accounts.quotas import Asker
from games.contests.models import FULL_MINUTES, SPRINT_MINUTES, Format
from games.core.errors import Conflict, Forbidden, Refused
from games.core.http.schemas import Moment, Short, too_long
from games.core.http.throttle import throttle
from games.core.text.words import filled
from games.solver import Difficulty
from games.tournaments import access, timetable
from games.tournaments.models import (
    BREAK_MINUTES,
    MOST_DAYS,
    MOST_MINUTES,
    MOST_ROUNDS,
    NAME_LENGTH,
    Pace,
    Tournament,
)

PER_HOUR = 30
MOST_UNFINISHED = 20
"""This is the limit for each organiser, and for each club."""
_MINUTES = {Format.FULL: FULL_MINUTES, Format.SPRINT: SPRINT_MINUTES}
_LONG_NAME = filled(_("A tournament’s name can have %(limit)s characters."), limit=NAME_LENGTH)
_BLANK_NAME = _("Give the tournament a name, with a letter or a digit in it.")


class NewTournament(Schema):
    name: Annotated[Short, too_long(200, _LONG_NAME)] = Field(description="Up to 60 characters.")
    rounds: int = Field(default=3, ge=1, le=MOST_ROUNDS)
    format: Format = Format.FULL
    minutes: int | None = Field(
        default=None, ge=1, le=MOST_MINUTES, description="By default 20, or 5 for a sprint."
    )
    grade: Difficulty = Field(default=Difficulty.EASY, description="A sprint is always easy.")
    pace: Pace = Pace.LIVE
    starts_at: Moment | None = Field(
        default=None, description="With no offset, a time is read in `time_zone`."
    )
    time_zone: Short = Field(default="UTC", description="Such as Europe/Paris.")
    break_minutes: int | None = Field(
        default=None,
        ge=0,
        le=24 * 60,
        description="Between rounds. With null, an organiser starts each. Left out, it is 0 for "
        "open rounds, 2 if `starts_at` is set, and otherwise null.",
    )
    deadline: Moment | None = Field(
        default=None, description="Of the first open round, which opens now if no time is set."
    )
    days: int = Field(default=7, ge=1, le=MOST_DAYS, description="Of each other open round.")
    drop_worst: bool = False
    guests: bool = True
    programs: bool | None = Field(
        default=None, description="By default, whether this request came with a token."
    )
    club: Short | None = None
    weekly: bool = False


@transaction.atomic
def create(organiser: User, wanted: NewTournament, by_program: bool = False) -> Tournament:
    if organiser.kind != AccountKind.PERSON:
        raise Forbidden(_("Making a tournament needs an account. Keep yours first."))
    if wanted.drop_worst and wanted.rounds == 1:
        raise Refused(_("With one round, there is no worst round to drop."), status=422)
    User.objects.lock_to_act(organiser)
    tournament = Tournament(
        name=checked_title(wanted.name, NAME_LENGTH, too_long=_LONG_NAME, blank=_BLANK_NAME),
        club_id=wanted.club or None,
        round_count=wanted.rounds,
        minutes=wanted.minutes or _MINUTES[wanted.format],
        grade=(Difficulty.EASY if wanted.format == Format.SPRINT else wanted.grade).value,
        programs=by_program if wanted.programs is None else wanted.programs,
        time_zone=_zone_named(wanted.time_zone),
        break_minutes=_break(wanted),
        **wanted.model_dump(include={"format", "pace", "days", "drop_worst", "guests", "weekly"}),
    )
    if wanted.club:
        access.require_runs_club(tournament, organiser, lock=True)
    _set_times(tournament, wanted)
    _require_under_limits(tournament, organiser)
    tournament.save_with_code()
    tournament.organisers.add(organiser)
    return tournament


def _zone_named(name: str) -> str:
    try:
        return ZoneInfo(name.strip() or "UTC").key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        unknown = _("That time zone is not known. Use a name such as Europe/Paris.")
        raise Refused(unknown, status=422) from None


def _break(wanted: NewTournament) -> int | None:
    if "break_minutes" in wanted.model_fields_set:
        return wanted.break_minutes
    if wanted.pace == Pace.OPEN:
        return 0
    return BREAK_MINUTES if wanted.starts_at else None


def _set_times(tournament: Tournament, wanted: NewTournament) -> None:
    if start := wanted.starts_at or (timezone.now() if wanted.deadline else None):
        opens_at = timetable.checked_start(tournament, start)
        if wanted.deadline is not None:
            timetable.checked_deadline(tournament, opens_at, wanted.deadline)
        timetable.set_times(tournament, start, wanted.deadline)
    elif wanted.weekly:
        raise Refused(_("A weekly tournament needs a time to start."), status=422)


def _require_under_limits(tournament: Tournament, organiser: User) -> None:
    if tournament.club is None:
        others = organiser.organised.filter(club=None)
        most = _("You can organise %(limit)s tournaments at once. Finish or cancel one first.")
    else:
        others = Tournament.objects.filter(club=tournament.club)
        most = _("A club can have %(limit)s tournaments at once. Finish or cancel one first.")
    if others.filter(finished_at=None).count() >= MOST_UNFINISHED:
        raise Conflict(filled(most, limit=MOST_UNFINISHED))
    hourly = filled(_("An account can make %(limit)s tournaments an hour."), limit=PER_HOUR)
    throttle(f"tournaments:{organiser.pk}", limit=PER_HOUR, seconds=3600, message=hourly)
    # Rounds can start by themselves, when there is nobody to charge.
    Asker.now().use_deals(tournament.round_count)
