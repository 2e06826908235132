from django.db.models import Exists
from django.utils import timezone

from games.accounts.models import AccountKind
from games.core.background import chore, for_each
from games.core.conditions import NOW
from games.play.models import Game
from games.play.state import CLOSE
from games.play.submitting import end_game

_AT_ONCE = 500


@chore(every=0.5, when=Exists(Game.objects.filter(finished_at=None, closes_at__lte=NOW)))
def close_overdue_games() -> None:
    """Deadlines hold whether or not anyone is connected."""
    overdue = Game.objects.filter(finished_at=None, closes_at__lte=timezone.now())
    # A computer may still have moves from before its deadline to make, so it closes its own game.
    overdue = overdue.exclude(player__kind=AccountKind.COMPUTER)
    latest = overdue.only("pk").order_by("-closes_at")[:_AT_ONCE]
    for_each(latest, lambda game: end_game(game.pk, CLOSE))
