"""What staff can do to results, and how every table follows."""

from collections.abc import Collection
from typing import Any

from django.db import transaction

from games.accounts.models import User
from games.contests.contest import all_contests, contest_named
from games.core.hub import hub
from games.play.models import Game


@transaction.atomic
def set_struck(game: Game, struck: bool) -> None:
    game.struck = struck
    game.save(update_fields=["struck"])
    _follow(game)


@transaction.atomic
def set_held(game: Game, held: bool) -> None:
    """Keep a result off the people's tables, or let it back."""
    game.held = held
    game.save(update_fields=["held"])
    _follow(game)


def _follow(game: Game) -> None:
    contest = contest_named(game.mode)
    contest.recount(game.player_id)
    hub.publish_on_commit(contest.topic(game.contest))


def follow_ban(
    instance: User, created: bool, raw: bool, update_fields: Collection[str] | None, **_: Any
) -> None:
    """When an account is saved, inside the same transaction."""
    if not (created or raw) and (update_fields is None or "is_active" in update_fields):
        for contest in all_contests():
            contest.recount(instance.pk)
