"""Checks share the reviews' process, where nobody expects an answer within the second."""

from django.db.models import Exists

from games.core.jobs.conditions import NOW
from games.core.jobs.workers import shares_worker
from games.fair_play.checking import check_next
from games.fair_play.models import Check

shares_worker("reviews", idle=5, when=Exists(Check.objects.filter(due_at__lte=NOW)))(check_next)
