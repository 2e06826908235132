"""What waits for staff: players' reports and flags, as one case for each player, oldest first."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.db.models import Min, QuerySet
from django.utils.translation import gettext_lazy as _

from games.accounts.models import User
from games.accounts.naming import suggest_nickname
from games.core.errors import Forbidden
from games.core.http.throttle import throttle
from games.core.text.words import filled
from games.fair_play.evidence import evidence_in_words
from games.fair_play.models import Flag
from games.moderation.models import Reason, Report
from games.play.models import Game
from games.play.summaries import GameSummary, summarise

REPORTS_A_DAY = 10
# A guest costs nothing to make.
REPORTS_A_DAY_FROM_ONE_ADDRESS = 40
_DAY = 24 * 3600
_REPORTS_SHOWN = 10
_FLAGS_SHOWN = 10


@dataclass(frozen=True)
class Suspicion:
    flag: Flag
    game: GameSummary
    evidence: list[str]


@dataclass(frozen=True)
class Complaint:
    """The open reports that give one reason."""

    reason: Reason
    count: int
    latest: Sequence[Report]


@dataclass(frozen=True)
class Case:
    """Games are given as summaries, which hold no card or move."""

    player: User
    suspicions: list[Suspicion]
    complaints: list[Complaint]
    games: list[GameSummary]
    offered_name: str


def open_flags() -> QuerySet[Flag]:
    """A banned player is in no table, so their flags wait until they are let back."""
    return Flag.objects.filter(settled_at=None, game__player__is_active=True, game__struck=False)


def open_reports() -> QuerySet[Report]:
    return Report.objects.filter(settled_by=None, player__is_active=True)


def count_waiting() -> int:
    """Count the cases."""
    return open_flags().values("game__player").union(open_reports().values("player")).count()


def waiting_players() -> list[int]:
    """Those with a held result come first, as they are kept off the tables meanwhile."""
    since: dict[int, datetime] = {}
    flagged = open_flags().values_list("game__player").annotate(Min("created_at"))
    reported = open_reports().values_list("player").annotate(Min("created_at"))
    for player_id, moment in [*flagged, *reported]:
        since[player_id] = min(moment, since.get(player_id, moment))
    held = set(open_flags().filter(game__held=True).values_list("game__player", flat=True))
    return sorted(since, key=lambda player_id: (player_id not in held, since[player_id]))


def ranked_games(player: User) -> QuerySet[Game]:
    finished = player.games.filter(ranked=True, finished_at__isnull=False)
    return finished.select_related("deal").order_by("-created_at")


def case_of(player: User, games: Sequence[Game]) -> Case:
    """`games` are listed to be struck or restored, unless a flag shows them already."""
    theirs = open_flags().filter(game__player=player).select_related("game__deal")
    flags = list(theirs.order_by("created_at")[:_FLAGS_SHOWN])
    flagged = [flag.game for flag in flags]
    complaints = []
    for reason in Reason:
        reports = open_reports().filter(player=player, reason=reason).select_related("reporter")
        if latest := list(reports.order_by("-pk")[:_REPORTS_SHOWN]):
            complaints.append(Complaint(reason, reports.count(), latest))
    return Case(
        player=player,
        suspicions=[
            Suspicion(flag, summary, evidence_in_words(flag))
            for flag, summary in zip(flags, summarise(flagged, None), strict=True)
        ],
        complaints=complaints,
        games=summarise([game for game in games if game not in flagged], None),
        offered_name=suggest_nickname(),
    )


@transaction.atomic
def report(reporter: User, player: User, reason: str, note: str, *, address: str) -> bool:
    """Store a player's word to staff. Return False if staff have yet to settle the same."""
    if reporter == player:
        raise Forbidden(_("You cannot report yourself."))
    name = player.username if reason == Reason.NAME else ""
    about = {"reporter": reporter, "player": player, "reason": reason, "name": name}
    User.objects.lock_to_act(reporter)
    if Report.objects.filter(**about, settled_by=None).exists():
        return False
    own = filled(_("You can make %(limit)s reports a day."), limit=REPORTS_A_DAY)
    throttle(f"reports:{reporter.pk}", limit=REPORTS_A_DAY, seconds=_DAY, message=own)
    limit = REPORTS_A_DAY_FROM_ONE_ADDRESS
    shared = filled(_("Your network can make %(limit)s reports a day."), limit=limit)
    throttle(f"reports-from:{address}", limit=limit, seconds=_DAY, message=shared)
    Report.objects.create(**about, note=note)
    return True
