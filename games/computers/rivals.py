"""What a way to play needs in order to seat a computer."""

from games.accounts.models import account_for, level_of
from games.computers.models import Plan
from games.computers.playing import play_what_is_due
from games.core.jobs.workers import wake
from games.play.models import Game

__all__ = ["account_for", "level_of", "settle", "start_playing"]


def start_playing(game: Game) -> None:
    """Call once a computer's game has its deal, its prefix and its times. Harmless to repeat."""
    level = level_of(game.player)
    if level is None:
        raise ValueError(f"The game {game.pk} is not a computer's.")
    # The caller may have set the deal with an update, which `game` knows nothing of.
    deal_id = Game.objects.values_list("deal", flat=True).get(pk=game.pk)
    Plan.objects.get_or_create(game=game, defaults={"deal_id": deal_id, "level": level})
    wake("plans")


def settle(mode: str, key: str) -> None:
    """Play out a contest's computers now, each move with the time that it would have had.

    Harmless to repeat. One that is not planned yet is played out as soon as it is.
    """
    plans = Plan.objects.filter(game__mode=mode, game__contest=key, game__finished_at=None)
    plans.update(settled=True)
    for plan in plans.exclude(steps=""):
        play_what_is_due(plan)
