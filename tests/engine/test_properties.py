import pickle
import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import MAX_DEAL_NUMBER, PROFILES, Column, History, IllegalMove, Position, view_of
from games.engine.cards import FRESH_DECK
from games.engine.moves import DEAL, TO_COLUMN, TO_FOUNDATION, TO_SEQUENCE
from tests.engine.boards import play
from tests.support.deals import NUMBERED_WINS
from tests.support.histories import steps_of

EVERY_MOVE = [DEAL, *TO_SEQUENCE, *(move for row in (*TO_COLUMN, *TO_FOUNDATION) for move in row)]
quick = settings(max_examples=40)


@st.composite
def random_games(draw):
    """Every history on the way. Some follow a winning line first, to reach the endgame."""
    if draw(st.booleans()):
        number, line = draw(st.sampled_from(sorted(NUMBERED_WINS.items())))
        start = play(Position.deal(number), *line[: draw(st.integers(0, len(line)))])
    else:
        rules = draw(st.sampled_from(sorted(PROFILES)))
        start = Position.deal(draw(st.integers(1, MAX_DEAL_NUMBER)), rules)
    chooser, histories = random.Random(draw(st.integers())), [History(start)]
    while len(histories) < 60 and (moves := histories[-1].position.legal_moves()):
        histories.append(histories[-1].play(chooser.choice(moves)))
    return histories


@quick
@given(random_games())
def test_there_are_always_the_same_104_cards(histories):
    for history in histories:
        position = history.position
        piles = [position.stock, *position.foundations, *position.sequences]
        piles += [column.down + column.up for column in position.columns]
        assert Counter(card for pile in piles for card in pile) == Counter(FRESH_DECK)


@quick
@given(random_games(), st.integers())
def test_an_unseen_card_affects_neither_legality_nor_the_view(histories, seed):
    for history in histories[::5]:
        position = history.position
        unseen = [*position.stock, *(card for column in position.columns for card in column.down)]
        random.Random(seed).shuffle(unseen)
        columns = tuple(
            Column(tuple(unseen.pop() for _ in column.down), column.up)
            for column in position.columns
        )
        assert view_of(replace(position, columns=columns, stock=tuple(unseen))) == view_of(position)


@quick
@given(random_games())
def test_replaying_the_notation_equals_play(histories):
    end = histories[-1]
    assert play(histories[0].position, *(str(s.move) for s in steps_of(end))) == end.position
    assert pickle.loads(pickle.dumps(end.position)) == end.position


@quick
@given(random_games())
def test_undo_retraces_every_position(histories):
    history = histories[-1]
    for earlier in reversed(histories[:-1]):
        history = history.undo()
        assert history.position == earlier.position
    with pytest.raises(IllegalMove, match="no move to undo"):
        history.undo()


@quick
@given(random_games())
def test_play_accepts_exactly_the_legal_moves(histories):
    def accepts(position, move):
        try:
            return bool(position.play(move))
        except IllegalMove:
            return False

    for history in histories[::10]:
        accepted = {move for move in EVERY_MOVE if accepts(history.position, move)}
        assert accepted == set(history.position.legal_moves())
