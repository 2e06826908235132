import contextlib
from datetime import timedelta

from django.db.models import Exists, Q
from django.utils import timezone

from games import solver
from games.accounts.quotas import THE_SITE
from games.coach import jobs, lines
from games.coach.answers import NO_WORKER
from games.coach.models import Job, JudgedGame, Question
from games.core.errors import Unavailable
from games.core.jobs.queues import OPEN
from games.core.jobs.scheduler import chore

KEPT_FOR = timedelta(hours=1)


@chore(every=300)
def forget_old_answers() -> None:
    """An early review is kept until its game is sealed."""
    old = Job.objects.filter(created_at__lt=timezone.now() - KEPT_FOR)
    old.filter(kept=False).delete()
    old.filter(secret_game__deal__sealed_at__isnull=False).delete()


@chore(every=24 * 3600)
def forget_older_solvers_answers() -> None:
    """A stored review stays readable until today's solver has done it again."""
    redone = Job.objects.filter(solver_version=solver.VERSION, due_at=None, kept=True)
    older = Job.objects.filter(solver_version__lt=solver.VERSION)
    older.filter(Q(kept=False) | Q(digest__in=redone.values("digest"))).delete()


_UNJUDGED = JudgedGame.objects.filter(play=None)
_JUDGING = Job.objects.filter(OPEN, kind=Question.JUDGEMENT)


@chore(every=2, when=Exists(_UNJUDGED) & ~Exists(_JUDGING))
def judge_a_game_that_is_owed() -> None:
    """One at a time, while no player waits. A game on which the coach has failed is given up."""
    owed = _UNJUDGED.select_related("game__deal", "game__player").order_by("digest").first()
    if owed is None:
        return
    if Job.objects.filter(digest=owed.digest).exclude(error__in=["", NO_WORKER.code]).exists():
        _UNJUDGED.filter(pk=owed.pk).delete()
        return
    with contextlib.suppress(Unavailable):
        job = jobs.submit(Question.JUDGEMENT, lines.of_game(owed.game), THE_SITE, keep=True)
        JudgedGame.expect(owed.game, job)
