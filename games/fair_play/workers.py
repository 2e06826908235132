"""Checks share the reviews' process, where nobody expects an answer within the second."""

from games.core.workers import shares_worker
from games.fair_play.checking import check_next

shares_worker("reviews", idle=5)(check_next)
