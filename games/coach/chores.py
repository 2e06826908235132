from datetime import timedelta

from django.utils import timezone

from games.coach.models import Job
from games.core.background import chore

KEPT_FOR = timedelta(hours=1)


@chore(every=300)
def forget_old_answers() -> None:
    Job.objects.filter(kept=False, created_at__lt=timezone.now() - KEPT_FOR).delete()
