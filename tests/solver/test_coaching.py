import json
import re

import pytest

from benchmarks.coaching import heed
from games.engine import STANDARD, IllegalMove, Move, Position, view_of
from games.engine.moves import DEAL
from games.solver import MistakeKind, autoplay, objection
from games.solver.judging.reasons import IN_SIGHT
from games.solver.wording import why
from tests.engine.boards import board
from tests.solver.positions import last_ace_trap, positions_along
from tools.bundle_deals import BUNDLE

EASY = json.loads(BUNDLE.read_text())[STANDARD.name]["easy"]


def line(text):
    return tuple(map(Move.parse, text.split()))


@pytest.fixture(scope="module")
def hinted_game():
    start = Position.deal(EASY[0])
    moves = autoplay(start).moves
    return list(zip(positions_along(start, moves), moves, strict=False))


def test_a_player_who_follows_the_hints_is_left_in_peace(hinted_game):
    assert not any(objection(view_of(position), move) for position, move in hinted_game)


def test_an_objection_shows_a_short_line_that_needs_no_hidden_card(hinted_game):
    tried = [position for position, _ in hinted_game if position.stock]
    heard = [(each, found) for each in tried if (found := objection(view_of(each), DEAL))]
    assert len(heard) > 5
    for position, found in heard:
        assert (found.kind, found.cost >= 0.06) == (MistakeKind.EARLY_DEAL, True)
        assert 0 < len(found.line) <= IN_SIGHT
        assert position.play_all(found.line[:-1]).face_down == position.face_down
        assert position.play_all(found.line).stock == position.stock


def test_giving_away_the_last_ace_is_named():
    position, trap = last_ace_trap()
    assert objection(view_of(position), trap).kind is MistakeKind.LAST_ACE


def test_a_move_that_cannot_be_made_is_refused():
    with pytest.raises(IllegalMove):
        objection(view_of(Position.deal(1)), Move.parse("t10-t1"))


def test_the_weakest_computer_wins_easy_deals_by_heeding_a_few_objections():
    games = [heed(Position.deal(number), 1, []) for number in EASY[:8]]
    assert sum(won for won, _ in games) >= 3
    assert max(len(heard) for _, heard in games) <= 15
    counts = (re.search(r"in (\d+) moves", each.reason) for _, heard in games for each in heard)
    assert max(int(count[1]) for count in counts if count) <= IN_SIGHT


def test_a_hint_tells_a_card_from_its_twin():
    position = board("9C 4D 3S", "4D", foundations=["AC 2H 3C", "", "", ""])
    assert why(position, line("t1-t2 t1-f1")) == (
        "Move the 3♠ onto the 4♦ in column 2, so that the 4♦ in column 1 can go home."
    )


def test_a_card_that_moves_on_the_way_is_named_where_it_lies_now():
    position = board("9C 4D 3S", "5C", "4D", "KC 4H", foundations=["AC 2H 3C", "", "", ""])
    assert why(position, line("t1-t2 t2-t4 t2-f1")).endswith("the 4♦ in column 1 can go home.")
