"""The tables follow results and bans, inside the transaction that commits them."""

from collections.abc import Collection
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from games.accounts.models import User
from games.daily.audit import differences
from games.daily.scoring import recount
from games.play.models import Game, Mode
from games.play.signals import game_audited, game_finished


@receiver(game_finished)
def _post_result(game: Game, **_: Any) -> None:
    if game.mode == Mode.DAILY:
        recount(game.player_id)


@receiver(post_save, sender=User)
def _follow_ban(
    instance: User, created: bool, raw: bool, update_fields: Collection[str] | None, **_: Any
) -> None:
    if not (created or raw) and (update_fields is None or "is_active" in update_fields):
        recount(instance.pk)


@receiver(game_audited)
def _audit(game: Game, **_: Any) -> list[str]:
    return list(differences(game)) if game.mode == Mode.DAILY else []
