from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games import solver
from games.coach.models import Job, Status
from games.core.background import chore

KEPT_FOR = timedelta(hours=1)


@chore(every=300)
def forget_old_answers() -> None:
    Job.objects.filter(kept=False, created_at__lt=timezone.now() - KEPT_FOR).delete()


@chore(every=24 * 3600)
def forget_older_solvers_answers() -> None:
    """A stored review stays readable until today's solver has done it again."""
    redone = Job.objects.filter(solver_version=solver.VERSION, status=Status.DONE, kept=True)
    older = Job.objects.filter(solver_version__lt=solver.VERSION)
    older.filter(Q(kept=False) | Q(digest__in=redone.values("digest"))).delete()
