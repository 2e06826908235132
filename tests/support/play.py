"""Acting in a game with no socket, by the same way in."""

from django.utils import timezone

from games.contests.models import Hold
from games.play.loading import load
from games.play.referee import NEXT, Request
from games.play.submitting import submit_now


def request_for(action, **timing):
    """A move in notation, or "undo", "resign" or "close"."""
    kind, move = (action, "") if action in ("undo", "resign", "close") else ("move", action)
    return Request(NEXT, kind, move, **timing)


def act(game_id, *actions):
    """The new state, or the first refusal."""
    return submit_now(game_id, *map(request_for, actions))


def state_of(game_id):
    return load(game_id).states[0]


def seal(deal):
    """Makes a deal public, whatever contest holds it."""
    Hold.objects.filter(deal=deal).delete()
    deal.sealed_at = timezone.now()
    deal.save(update_fields=["sealed_at"])
