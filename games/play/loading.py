"""The queries with which a process catches up with a game."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import OuterRef, Subquery
from django.utils import timezone

from games.core.database import fetch_one
from games.play.log import entries
from games.play.models import Action, Game, Status, position_after
from games.play.state import GameState
from games.play.terms import Terms, now_ms, to_ms

# Plain SQL takes a tenth of the ORM's time, which counts when everyone reconnects at once.
_FIELDS = [
    "player_id",
    "prefix",
    "clock",
    "status",
    "undo_policy",
    "opens_at",
    "started_at",
    "closes_at",
    "topic",
    "by_program",
]
_GAME_AND_DEAL = f"""
    SELECT deal.rules, deal.deck, {", ".join(f"game.{field}" for field in _FIELDS)}
    FROM play_game game LEFT JOIN play_deal deal ON deal.id = game.deal_id WHERE game.id = %s
"""


class Loaded(NamedTuple):
    terms: Terms
    states: list[GameState]
    """One for each action that was missed, or just the newest on a first load."""


def load(
    game_id: str, known: GameState | None = None, viewer_id: int | None = None
) -> Loaded | None:
    """None if there is no such game. With no viewer, it is the server that asks.

    Its player's first look starts the clock, and a stranger's loads no card.
    """
    row = fetch_one(_GAME_AND_DEAL, game_id)
    if row is None:
        return None
    rules, deck, *fields = row
    game = Game(**dict(zip(_FIELDS, fields, strict=True)))
    terms = Terms.of(game)
    if deck is None or viewer_id not in (None, game.player_id):
        return Loaded(terms, [])
    if viewer_id and game.started_at is None and not game.is_finished and terms.is_open(now_ms()):
        unstarted = Game.objects.filter(pk=game_id, started_at=None, status=Status.PLAYING)
        unstarted.update(started_at=timezone.now())
        return load(game_id, known, viewer_id)
    state = known or GameState.opening(position_after(rules, deck, game.prefix))
    missed = []
    for entry in entries(game_id, after=state.seq):
        state = state.after(entry)
        if known:
            missed.append(state)
    return Loaded(terms, missed if known else [state])


def latest_marks(game_ids: Collection[str]) -> dict[str, tuple[int, int | None]]:
    """The newest `seq` and the opening time of each game that still exists."""
    newest = Action.objects.filter(game=OuterRef("pk")).order_by("-seq").values("seq")[:1]
    games = Game.objects.filter(pk__in=game_ids).annotate(seq=Subquery(newest))
    rows = games.values_list("pk", "seq", "opens_at")
    return {game_id: (seq or 0, to_ms(opens_at)) for game_id, seq, opens_at in rows}
