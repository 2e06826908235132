import contextlib
from datetime import timedelta

from django.db.models import Exists, QuerySet
from django.utils import timezone

from games.contests.models import COUNTDOWN
from games.core.jobs.conditions import NOW, Current
from games.core.jobs.scheduler import chore, for_each
from games.play.pool import NoDealReady
from games.tournaments import running, timetable
from games.tournaments.models import Round, Tournament

IDLE_DAYS = 60


def _starting_by(moment: object) -> QuerySet[Tournament]:
    return Tournament.objects.filter(finished_at=None, next_round_at__lte=moment)


@chore(every=0.25, when=Exists(_starting_by(Current(lambda: timezone.now() + COUNTDOWN))))
def start_rounds() -> None:
    """With no deal ready, a round stays due until there is one."""

    def start(tournament: Tournament) -> None:
        with contextlib.suppress(NoDealReady):
            running.start_if_due(tournament)

    for_each(_starting_by(timezone.now() + COUNTDOWN).order_by("next_round_at"), start)


@chore(every=2, when=Exists(Tournament.objects.filter(repeat_at__lte=NOW)))
def repeat_tournaments() -> None:
    for_each(Tournament.objects.filter(repeat_at__lte=timezone.now()), timetable.repeat)


@chore(every=3600)
def stop_idle_tournaments() -> None:
    """Those that have long waited for an organiser finish as they stand."""
    waiting = Tournament.objects.filter(finished_at=None, next_round_at=None)
    idle = waiting.filter(active_at__lt=timezone.now() - timedelta(days=IDLE_DAYS))
    in_play = Round.objects.filter(finished_at=None).values("tournament")
    for_each(idle.exclude(pk__in=in_play), lambda each: running.stop(each.pk, cancel=False))
