from datetime import timedelta

from django.utils import timezone

from games.accounts.guests import unused_guests
from games.accounts.models import SignInLink
from games.core.jobs.scheduler import chore, for_each
from games.play.models import Game
from games.players.deletion import delete_practice_game
from games.players.guests import forget_guest

# Few enough not to hold up the other chores.
_AT_ONCE = 20


@chore(every=120)
def forget_unused_guests() -> None:
    for_each(unused_guests()[:_AT_ONCE], forget_guest)


@chore(every=3600)
def forget_unplayed_positions() -> bool:
    """Practice that was opened from a review and left without a move. True if there may be more."""
    left = Game.objects.unlisted().filter(created_at__lt=timezone.now() - timedelta(days=1))
    for_each(found := list(left[:_AT_ONCE]), delete_practice_game)
    return len(found) == _AT_ONCE


@chore(every=3600)
def forget_expired_links() -> None:
    SignInLink.objects.filter(expires_at__lt=timezone.now()).delete()
