import itertools
import random

import pytest

from benchmarks.fair_play.paces import as_a_person, as_a_script
from games.engine import Move, Position
from games.fair_play.pace import FAST, faster_than, has_a_burst, machine_paced
from games.fair_play.turns import Timed, turns_of
from tests.support.deals import NUMBERED_WINS

NUMBER, NOTATION = next(iter(NUMBERED_WINS.items()))
START, LINE = Position.deal(NUMBER), [Move.parse(move) for move in NOTATION]
TURNS = turns_of(START, 0, as_a_script(LINE, 1))
ALL_IN_SIGHT = next(index for index, turn in enumerate(TURNS) if turn.all_in_sight)


def is_held(actions, start=START):
    turns = turns_of(start, 0, actions)
    return machine_paced(turns, won=turns[-1].position.play(turns[-1].move).is_won) is not None


def later(actions, ms):
    return [Timed(move, at_ms + ms) for move, at_ms in actions]


@pytest.mark.parametrize(("ms", "held"), [(0, True), (50, True), (240, True), (400, False)])
def test_a_steady_pace(ms, held):
    assert is_held(as_a_script(LINE, ms)) is held


def test_waiting_before_and_after_a_machine_paced_stretch_hides_nothing():
    opening, rest = later(as_a_script(LINE[:60], 10), 600_000), as_a_script(LINE[60:], 5000)
    assert is_held(opening + later(rest, 700_000))


def test_a_very_short_game_proves_nothing():
    assert not is_held(as_a_script(LINE[:5], 0))


def test_finishing_the_game_at_one_press_is_not_held():
    by_hand = as_a_script(LINE[: ALL_IN_SIGHT + 1], 500)
    finish = later(as_a_script(LINE[ALL_IN_SIGHT + 1 :], 0), by_hand[-1].at_ms)
    assert len(finish) > 20
    assert not is_held(by_hand + finish)


@pytest.mark.parametrize(("first_move_ms", "held"), [(20, True), (400, False)])
def test_a_win_from_an_open_position_still_needs_one_look(first_move_ms, held):
    finish = later(as_a_script(LINE[ALL_IN_SIGHT:], 0), first_move_ms)
    assert is_held(finish, TURNS[ALL_IN_SIGHT].position) is held


def test_holding_down_undo_and_redo_is_not_held():
    actions, since_reveal = [], []
    for number, turn in enumerate(TURNS, 1):
        since_reveal = [] if turn.step.reveals else [*since_reveal, turn.move]
        again = ([None] * len(since_reveal) + since_reveal) * 3 if number < ALL_IN_SIGHT else []
        actions += [Timed(move, number * 500) for move in [turn.move, *again]]
    assert len(actions) > 3 * len(LINE)
    assert not is_held(actions)


def test_a_link_that_only_ever_delivers_whole_queues_holds_nobody():
    """The player goes on until they need a card that has not come, and then all arrives at once."""
    actions, queue, unknown = [], [], set()
    for number, turn in enumerate(TURNS):
        move, is_deal = turn.move, str(turn.move) == "deal"
        needed = set() if is_deal else {move.source, move.source if move.goes_home else move.target}
        if needed & unknown:
            actions += [Timed(waiting, number * 400) for waiting in queue]
            queue, unknown = [], set()
        queue.append(move)
        unknown |= set(range(turn.step.count) if is_deal else [move.source] * turn.step.turned)
    actions += [Timed(waiting, len(TURNS) * 400) for waiting in queue]
    assert len({at_ms for _, at_ms in actions}) < len(actions) / 3
    assert not is_held(actions)


def test_a_move_cannot_be_older_than_the_cards_that_it_uses():
    deal, answer = Move.parse("deal"), START.play(Move.parse("deal")).legal_moves()[-1]
    assert answer != deal
    blind = turns_of(START, 7, [Timed(deal, 100), Timed(deal, 200)])
    seeing = turns_of(START, 7, [Timed(deal, 100), Timed(answer, 200)])
    assert [turn.not_before_ms for turn in blind + seeing] == [7, 7, 7, 100]


def test_a_server_clock_that_is_set_back_holds_nobody():
    steady = as_a_script(LINE, 1000)
    for cut in range(1, len(LINE), 3):
        assert not is_held(steady[:cut] + later(steady[cut:], -60_000))


def test_very_quick_people_on_bad_links_are_neither_held_nor_queued():
    for seed in range(30):
        actions = as_a_person(START, LINE, 800, random.Random(seed))
        assert not is_held(actions)
        assert faster_than(FAST, turns_of(START, 0, actions)) is None


def test_a_game_with_no_burst_is_never_machine_paced_unless_it_is_won():
    chance, verdicts = random.Random(1), set()
    for _ in range(300):
        most_ms, line = chance.choice([400, 600, 700, 3000]), LINE[: chance.randrange(1, 100)]
        times = list(itertools.accumulate(chance.randrange(most_ms) for _ in line))
        held = machine_paced(turns_of(START, 0, map(Timed, line, times)), won=False)
        verdicts.add((has_a_burst(times), held is not None))
    assert verdicts == {(False, False), (True, False), (True, True)}
