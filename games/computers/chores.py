from datetime import timedelta

from django.db.models import Exists, Q
from django.utils import timezone

from games.accounts.models import AccountKind
from games.computers import driver
from games.computers.driver import PENDING
from games.computers.models import Plan
from games.computers.playing import play_what_is_due
from games.core.jobs.conditions import NOW
from games.core.jobs.scheduler import chore, for_each
from games.core.realtime.hub import hub
from games.play.models import Game
from games.play.state import CLOSE
from games.play.submitting import end_game

WAIT_FOR_A_PLAN = timedelta(seconds=60)


@chore(every=0.5, when=Exists(PENDING))
def keep_computers_playing() -> None:
    """Finds what no process is playing: after a restart, a crash or a notice that was lost."""
    driver.renew_leases()
    if over := list(PENDING.filter(game__finished_at__isnull=False).values_list("pk", flat=True)):
        Plan.objects.filter(pk__in=over).update(pending=False)
    if driver.unattended().exists():
        hub.publish_on_commit(driver.PLANNED)
    ending = Q(settled=True) | Q(game__closes_at__lte=timezone.now())
    for_each(PENDING.filter(ending).exclude(steps=""), play_what_is_due)


@chore(every=5, when=Exists(Game.objects.filter(finished_at=None, closes_at__lte=NOW)))
def close_games_without_a_plan() -> None:
    """A contest must end even if the worker is down, or a plan cannot be played."""
    late = Game.objects.filter(
        finished_at=None,
        closes_at__lte=timezone.now() - WAIT_FOR_A_PLAN,
        player__kind=AccountKind.COMPUTER,
    )
    for_each(late, _close)


def _close(game: Game) -> None:
    try:
        for plan in Plan.objects.filter(game=game).exclude(steps=""):
            play_what_is_due(plan)
    finally:
        end_game(game.pk, CLOSE)
