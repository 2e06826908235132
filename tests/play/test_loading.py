"""A first load takes a short cut through the log, which must end where the engine does."""

import random

import pytest

from games.engine import Position
from games.play import log
from games.play.loading import Wanted, load_all
from games.play.models import Clock, Game
from games.play.practice import numbered_deal
from games.play.state import MOVE, PLAYING, RESIGN, UNDO, Entry, GameState
from tests.support.deals import NUMBERED_WINS
from tests.support.histories import steps_of

pytestmark = pytest.mark.django_db


def wander(chance, length):
    """States along a winning line, with detours and undos, perhaps resigned at the end."""
    states, line = [GameState.opening(Position.deal(1))], NUMBERED_WINS["1"]

    def act(kind, move=""):
        seq = len(states)
        states.append(states[-1].after(Entry(seq, kind, str(move), f"id {seq}", seq, 7 * seq)))

    for move in line[:length]:
        while chance.random() < 0.3 and states[-1].position.cards_home < 90:
            act(MOVE, chance.choice(states[-1].position.legal_moves()))
            act(UNDO)
        act(MOVE, move)
    if states[-1].status == PLAYING and chance.random() < 0.3:
        act(RESIGN)
    return states


def facts(state):
    return state[1:], state.position, steps_of(state.history)


def test_games_load_together_as_they_were_played(django_user_model, django_assert_num_queries):
    chance, player = random.Random(1), django_user_model.objects.create_user("ada")
    played = {}
    for length in [0, 1, 999, *chance.sample(range(150), 20)]:
        game = Game.objects.create(player=player, deal=numbered_deal("1"))
        _, *states = played[game.pk] = wander(chance, length)
        for state in states:
            log.insert([log.row_of(game.pk, state)])
    with django_assert_num_queries(1):
        *loaded, missing = load_all([Wanted(game_id) for game_id in [*played, "missing"]])
    assert missing is None
    for found, states in zip(loaded, played.values(), strict=True):
        [state], expected = found.states, states[-1]
        assert facts(state) == facts(expected)
        history = state.history
        while history.last_step:
            history = history.undo()
        assert history.position == Position.deal(1)


def test_only_its_players_look_starts_a_clock_or_shows_a_card(django_user_model):
    ada, eve = (django_user_model.objects.create_user(name) for name in ("ada", "eve"))
    terms = {"player": ada, "deal": numbered_deal("1"), "opens_at": ada.date_joined}
    seen, unseen = Game.objects.create(**terms, clock=Clock.REAL), Game.objects.create(**terms)
    own, peeked, other = load_all(
        [Wanted(seen.pk, ada.pk), Wanted(seen.pk, eve.pk), Wanted(unseen.pk, eve.pk)]
    )
    assert own.terms.started_at
    assert (len(own.states), peeked.states, other.states) == (1, [], [])
    assert other.terms.started_at is None
