"""A guest's attempts: joining the tables, and moving to the account that the guest signs in to."""

from collections.abc import Iterator

from django.utils.translation import gettext_lazy as _

from games.accounts.models import AccountKind, User
from games.core.text.words import Text, filled
from games.daily.models import Attempt
from games.play import log
from games.play.models import Deal, Game
from games.play.state import RESIGN
from games.play.submitting import end_game


def admit_attempts(player_id: int) -> None:
    """Those of a guest who is now a person count from here on, unless their day is sealed."""
    waiting = Attempt.objects.filter(
        player=player_id,
        as_guest=True,
        player__kind=AccountKind.PERSON,
        challenge__deal__sealed_at=None,
    )
    if deals := list(waiting.values_list("challenge__deal", flat=True)):
        # Sealing takes the same lock, so the update sees a day that is sealed or stays open.
        locked = Deal.objects.select_for_update(no_key=True).filter(pk__in=deals)
        list(locked.order_by("pk").values("pk"))
        waiting.update(as_guest=False)


def settle_shared_days(guest: User, player: User) -> Iterator[Text]:
    """Where both have an attempt, the account's stands, unless its cards were never shown."""
    attempts = Attempt.objects.select_related("game__deal")
    shared = attempts.filter(player=player, challenge__attempts__player=guest)
    for own in shared:
        guests = attempts.get(player=guest, challenge=own.challenge_id)
        if _is_unseen(guests.game):
            _discard(guests)
        elif _is_unseen(own.game):
            _discard(own)
        elif end_game(own.game_id, RESIGN):
            ended = _(
                "Your account’s open attempt at “%(title)s” now counts as it stands, "
                "since this browser has seen those cards as a guest."
            )
            yield filled(ended, title=str(own.game))


def _is_unseen(game: Game) -> bool:
    return game.started_at is None and not game.is_finished


def _discard(attempt: Attempt) -> None:
    log.terms_changed([attempt.game_id])
    attempt.delete()
    attempt.game.delete()
