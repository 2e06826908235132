"""What staff can do to results, and how every table follows."""

from django.db import transaction

from games.accounts.player_data import lock_players
from games.contests.contest import contest_named
from games.core.hub import hub
from games.play.models import Game


def set_struck(game: Game, struck: bool) -> None:
    _mark(game, "struck", struck)


def set_held(game: Game, held: bool) -> None:
    """Keep a result off the people's tables, or let it back."""
    _mark(game, "held", held)


@transaction.atomic
def _mark(game: Game, field: str, value: bool) -> None:
    lock_players(game.player_id)
    setattr(game, field, value)
    game.save(update_fields=[field])
    contest = contest_named(game.mode)
    contest.recount(game.player_id)
    hub.publish_on_commit(contest.topic(game.contest))
