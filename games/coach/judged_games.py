"""Keeps what each finished game's judgement came to, for its player's profile."""

import contextlib
from typing import Any

from django.db import IntegrityError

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
