"""Plans share the hints' process: it has the search loaded, and neither keeps the other long."""

from django.db.models import Exists

from games.computers.models import Plan
from games.computers.planning import plan_next
from games.core.jobs.workers import shares_worker

shares_worker("hints", idle=0.25, when=Exists(Plan.objects.filter(pending=True, steps="")))(
    plan_next
)
