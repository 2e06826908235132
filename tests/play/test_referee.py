import pytest

from games.engine import Position
from games.play.referee import AlreadyApplied, Request, can_undo, decide
from games.play.state import GameState
from games.play.terms import IDLE_MS, Terms
from tests.engine.boards import board

PRACTICE = Terms(1, real_time=False, limited_undo=False, opens_at=0, started_at=0, closes_at=None)
RANKED = Terms(1, real_time=True, limited_undo=True, opens_at=1000, started_at=2000, closes_at=9000)
START = GameState.opening(Position.deal(1))


def act(terms, state, *actions, at=3000):
    for action in actions:
        kind, move = (action, "") if action in ("undo", "resign", "close") else ("move", action)
        state = decide(terms, state, Request(state.seq + 1, kind, move), at)
    return state


@pytest.mark.parametrize("actions", [["deal"], ["t5-t6"], ["t5-t6", "t8-t9", "undo"]])
def test_ranked_undo_stops_at_a_turned_or_dealt_card(actions):
    state = act(RANKED, START, *actions)
    assert not can_undo(RANKED, state)
    assert act(RANKED, state, "undo").code == "illegal"
    assert act(PRACTICE, state, "undo").seq == state.seq + 1


@pytest.mark.parametrize(
    ("at", "code"), [(999, "forbidden"), (1000, None), (8999, None), (9000, "finished")]
)
def test_a_move_counts_from_the_opening_until_the_deadline(at, code):
    assert getattr(act(RANKED, START, "deal", at=at), "code", None) == code


def test_closing_late_stops_the_clock_at_the_deadline():
    closed = act(RANKED, START, "close", at=500_000)
    assert (closed.status, closed.seq, RANKED.clock(closed, 900_000)) == ("closed", 1, (7000, 0))


def test_a_move_that_lost_its_seq_to_the_deadline_is_told_so():
    closed = act(RANKED, START, "close", at=9000)
    assert decide(RANKED, closed, Request(1, "move", "deal"), 9001, closed.last).code == "finished"


def test_a_resend_is_recognised_even_after_the_end():
    ended = act(RANKED, START, "resign")
    verdict = decide(RANKED, ended, Request(1, "resign"), 99_000, ended.last)
    assert isinstance(verdict, AlreadyApplied)


def test_the_score_counts_undone_moves_up_to_the_last_card_still_home():
    state = GameState.opening(board("AC", "AS", "7H", "8S", "8C"))
    state = act(RANKED, state, "t3-t4", "undo", "t1-f1", at=3000)
    state = act(RANKED, state, "t2-f2", "undo", "t3-t5", at=5000)
    assert (state.moves, state.position.cards_home) == (4, 1)
    assert (state.score.moves, state.score.elapsed_ms) == (2, 1000)


def test_a_practice_clock_starts_at_the_first_move_and_stops_when_idle():
    assert PRACTICE.clock(START, 9000) == (0, 0)
    state = act(PRACTICE, START, "deal", at=10_000)
    assert PRACTICE.clock(state, 70_000) == (60_000, IDLE_MS - 60_000)
    tomorrow = 86_400_000
    assert PRACTICE.clock(state, tomorrow) == (IDLE_MS, 0)
    resumed = act(PRACTICE, state, "deal", at=tomorrow)
    assert PRACTICE.clock(resumed, tomorrow + 500)[0] == IDLE_MS + 500


def test_a_clock_set_back_on_the_server_never_rewinds_a_game():
    state = act(RANKED, START, "deal", at=6000)
    assert act(RANKED, state, "deal", at=4000).last.elapsed_ms == 4000
