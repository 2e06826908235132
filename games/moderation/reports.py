"""A player's word to staff about another player or a name."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from games.accounts.models import User
from games.core.errors import Forbidden
from games.core.http.throttle import throttle
from games.core.text.words import filled
from games.moderation.models import Reason, Report

REPORTS_A_DAY = 10
# A guest costs nothing to make.
REPORTS_A_DAY_FROM_ONE_ADDRESS = 40
_DAY = 24 * 3600


@transaction.atomic
def report(reporter: User, player: User, reason: str, note: str, *, address: str) -> bool:
    """False if staff have yet to settle the same report from them."""
    if reporter == player:
        raise Forbidden(_("You cannot report yourself."))
    name = player.username if reason == Reason.NAME else ""
    about = {"reporter": reporter, "player": player, "reason": reason, "name": name}
    User.objects.lock_to_act(reporter)
    if Report.objects.filter(**about, settled_by=None).exists():
        return False
    _count(reporter, address)
    Report.objects.create(**about, note=note)
    return True


def _count(reporter: User, address: str) -> None:
    own = filled(_("You can make %(limit)s reports a day."), limit=REPORTS_A_DAY)
    throttle(f"reports:{reporter.pk}", limit=REPORTS_A_DAY, seconds=_DAY, message=own)
    limit = REPORTS_A_DAY_FROM_ONE_ADDRESS
    shared = filled(_("Your network can make %(limit)s reports a day."), limit=limit)
    throttle(f"reports-from:{address}", limit=limit, seconds=_DAY, message=shared)
