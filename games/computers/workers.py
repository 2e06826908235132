"""Plans share the hints' process: it has the search loaded, and neither keeps the other long."""

from games.computers.planning import plan_next
from games.core.workers import shares_worker

shares_worker("hints", idle=0.25)(plan_next)
