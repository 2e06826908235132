"""Keeps what each finished game's judgement came to, for its player's profile and download."""

import contextlib
from typing import Any

from django.db import IntegrityError

from games.accounts.models import User
from games.coach.models import Job, JudgedGame
from games.play.models import Game


def expect(game: Game, job: Job) -> None:
    """Call it outside a transaction, so that the worker sees the row or this sees the result."""
    if game.player.is_deleted:
        return
    with contextlib.suppress(IntegrityError):  # The game has just been deleted.
        JudgedGame.objects.get_or_create(game=game, defaults={"digest": job.digest})
    result = Job.objects.filter(pk=job.pk).values_list("result", flat=True).first()
    if result and result["progress"] == 1:
        record(job.digest, result)


def record(digest: str, result: dict[str, Any]) -> None:
    mistakes = [
        {name: mistake[name] for name in ("position", "kind", "cost")}
        for mistake in result["mistakes"]
    ]
    games = JudgedGame.objects.filter(digest=digest)
    games.update(luck=result["luck"], play=result["play"], mistakes=mistakes)


def export_judged_games(player: User) -> list[dict[str, Any]]:
    judged = JudgedGame.objects.filter(game__player=player).exclude(play=None)
    rows = judged.order_by("game__created_at").values("game", "luck", "play", "mistakes")
    return [dict(row) for row in rows]


def erase_judged_games(player: User) -> None:
    JudgedGame.objects.filter(game__player=player).delete()
