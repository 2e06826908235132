"""The live link to a practice game. Its watchers see what the player sees, and no more."""

from functools import lru_cache
from typing import Any

from django.utils.translation import gettext_lazy as _

from games.core.errors import Forbidden, NotFound
from games.core.ids import could_be_id, new_id
from games.core.realtime.hub import hub
from games.play import log
from games.play.models import Game
from games.play.presence import attendance
from games.play.protocol import describe
from games.play.state import GameState
from games.play.terms import Terms, now_ms

_SHOWN = ("seq", "status", "view", "last", "moves", "cards_home", "seconds", "clock_runs_for")


def link_topic(key: str) -> str:
    return f"watch:{key}"


def watch_url(game: Game) -> str | None:
    return f"/watch/{game.watch_key}" if game.watch_key else None


def turn_on(game: Game) -> None:
    if game.ranked or not game.is_sealed:
        raise Forbidden(_("Only a practice game can have a live link: it shows the cards."))
    key = new_id()
    Game.objects.filter(pk=game.pk, watch_key="").update(watch_key=key, topic=link_topic(key))
    log.terms_changed([game.pk])
    game.refresh_from_db(fields=["watch_key"])


def turn_off(game: Game) -> None:
    """For good: turning it on again makes a new link."""
    if game.watch_key:
        Game.objects.filter(pk=game.pk).update(watch_key="", topic="")
        log.terms_changed([game.pk])
        hub.publish_on_commit(link_topic(game.watch_key))


def watched_game(key: str) -> Game:
    games = Game.objects.filter(ranked=False, player__is_active=True)
    games = games.select_related("deal", "player")
    game = games.filter(watch_key=key).first() if could_be_id(key) else None
    if game is None:
        raise NotFound(_("This live link has been turned off, or never existed."), code="link_off")
    return game


def describe_watched(key: str) -> dict[str, Any]:
    """The clock is given as it stood at `as_of`, so that the message changes only with the game."""
    game = watched_game(key)
    assert game.deal is not None
    terms, state = Terms.of(game), _latest_state(game)
    as_of = min(now_ms(), max(state.last.at_ms, terms.started_at or 0))
    shown = describe(terms, state, as_of)
    return {
        "type": "game",
        "game": game.pk,
        "connected": attendance(game.topic, game.player_id) > 0,
        "player": game.player.username,
        "kind": game.kind,
        "title": str(game),
        "deal": game.deal.number or None,
        "origin": game.deal.origin or None,
        "rules": game.deal.rules,
        "replay": f"/games/{game.pk}/replay" if game.is_finished else None,
        "as_of": as_of,
        **{field: shown[field] for field in _SHOWN},
    }


def _latest_state(game: Game) -> GameState:
    """A log only grows, so any earlier state is a sound place to replay from."""
    known = _known_states(game.pk)
    state = known.get("latest") or GameState.opening(game.starting_position())
    for entry in log.entries(game.pk, after=state.seq):
        state = state.after(entry)
    known["latest"] = state
    return state


@lru_cache(maxsize=128)
def _known_states(game_id: str) -> dict[str, GameState]:
    return {}
