"""The short code that players type to join."""

from django.db import IntegrityError, transaction

from games.core.ids import new_id
from games.tournaments.models import CODE_LENGTH, Tournament

_ATTEMPTS = 5


def save_with_code(tournament: Tournament) -> None:
    """A new one. Only unfinished tournaments hold a code, so few of the 387 million are taken."""
    for attempts_left in reversed(range(_ATTEMPTS)):
        tournament.code = new_id()[:CODE_LENGTH].upper()
        try:
            with transaction.atomic():
                tournament.save(force_insert=True)
        except IntegrityError:
            if not attempts_left:
                raise
        else:
            return
