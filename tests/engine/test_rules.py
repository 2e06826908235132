import pytest

from games.engine import CLASSIC, STANDARD, IllegalMove, Move, Position
from games.engine.cards import format_cards
from tests.engine.boards import FULL_RUN, board, legal, play

both_profiles = pytest.mark.parametrize("rules", [STANDARD, CLASSIC], ids=lambda rules: rules.name)


@both_profiles
def test_the_layout(rules):
    position = Position.deal(7, rules)
    assert [len(column.down) for column in position.columns] == [7, 6, 5, 4, 3, 2, 1, 0, 0, 0]
    assert [len(column.up) for column in position.columns] == [1] * 9 + [0]
    assert (len(position.stock), position.cards_home, position.is_won) == (67, 0, False)


@both_profiles
def test_columns_build_down_in_alternating_colours(rules):
    assert legal(board("7H", "8S", "8D", "9C", "8C", rules=rules)) == {"t1-t2", "t1-t5", "t3-t4"}


@both_profiles
def test_a_run_moves_whole_or_its_top_part(rules):
    position = board("2C | 9H 8S 7D", "TS", "9D", rules=rules)
    assert play(position, "t1-t2") == board("2C", "TS 9H 8S 7D", "9D", rules=rules)
    assert play(position, "t1-t3") == board("2C | 9H", "TS", "9D 8S 7D", rules=rules)


@both_profiles
def test_a_king_or_its_run_fills_an_empty_column_even_from_the_foot(rules):
    position = board("KS QH", rules=rules)
    assert legal(position) == {f"t1-t{number}" for number in range(2, 11)}
    assert play(position, "t1-t2") == board("", "KS QH", rules=rules)


@both_profiles
def test_a_whole_run_goes_home_as_one_move_and_only_when_asked(rules):
    position = play(board(f"3D | {FULL_RUN[:-3]}", "AS", rules=rules), "t2-t1")
    assert position.cards_home == 0
    assert play(position, "t1-s") == board("3D", sequences=1, rules=rules)


@both_profiles
def test_the_stock_deals_six_rows_of_ten_then_seven_cards(rules):
    start = Position.deal(7, rules)
    assert [column.up[-1] for column in play(start, "deal").columns] == list(start.stock[:10])
    end = play(start, *["deal"] * 7)
    assert [len(column.up) for column in end.columns] == [8] * 7 + [7, 7, 6]
    assert "deal" not in legal(end)


@pytest.mark.parametrize(
    ("rules", "ace", "targets"),
    [
        (STANDARD, "AC", {"t1-f1"}),
        (STANDARD, "AS", {"t1-f2"}),
        (STANDARD, "AH", {"t1-f3"}),
        (STANDARD, "AD", {"t1-f4"}),
        (CLASSIC, "AC", {"t1-f1", "t1-f2"}),
        (CLASSIC, "AS", {"t1-f1", "t1-f2"}),
        (CLASSIC, "AH", {"t1-f3", "t1-f4"}),
        (CLASSIC, "AD", {"t1-f3", "t1-f4"}),
    ],
)
def test_which_ace_starts_which_foundation(rules, ace, targets):
    assert legal(board(ace, rules=rules)) == targets


@pytest.mark.parametrize(
    ("rules", "moves"), [(STANDARD, {"t3-f1", "t4-f1"}), (CLASSIC, {"t1-f1", "t2-f1"})]
)
def test_the_colour_that_follows_an_ace(rules, moves):
    position = board("2C", "2S", "2H", "2D", foundations=("AC", "", "", ""), rules=rules)
    assert legal(position) == moves


def test_carrying_off_the_last_assigned_ace_is_legal():
    assert "t1-s" in legal(board(FULL_RUN, sequences=1))


def test_the_game_is_won_at_104_cards():
    upward = " ".join(reversed(FULL_RUN.split()))
    position = board("KS", foundations=(upward, upward[:-3], upward, upward), sequences=4)
    assert (position.cards_home, position.is_won) == (103, False)
    assert play(position, "t1-f2").is_won


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        (board("7H", "8D"), "t1-t2", "The 7♥ needs a black 8."),
        (board("TS", "4D"), "t1-t2", "The 10♠ needs a red Jack."),
        (board("KH", "AS"), "t1-t2", "Nothing can be built on an Ace."),
        (board("KH", "5S"), "t1-t2", "A King can move only to an empty column."),
        (board("QH"), "t1-t2", "Only a King can fill an empty column."),
        (board("KS | QH"), "t1-t2", "Only a King can fill an empty column."),
        (board("QH"), "t2-t1", "Column 2 is empty."),
        (board("QH"), "t1-t1", "The Q♥ is already in column 1."),
        (
            board("9H 5S 4D", "TS"),
            "t1-t2",
            "The 10♠ takes a red 9, and the run from 5♠ to 4♦ has none.",
        ),
        (board("AS"), "t1-f1", "That foundation needs the A♣, not the A♠."),
        (
            board("2S", foundations=("AC", "", "", "")),
            "t1-f1",
            "That foundation needs a red 2, not the 2♠.",
        ),
        (board("AC", foundations=(FULL_RUN, "", "", "")), "t1-f1", "That foundation is complete."),
        (
            board(f"KS | {FULL_RUN[3:]}"),
            "t1-s",
            "A sequence foundation takes only a whole run from King to Ace. "
            "This run has 12 of the 13 cards.",
        ),
        (board(FULL_RUN, sequences=4), "t1-s", "All four sequence foundations are full."),
        (board("AS"), "deal", "The stock is empty, and there is no redeal."),
    ],
)
def test_every_refusal_has_a_reason(position, move, reason):
    with pytest.raises(IllegalMove) as refusal:
        position.play(Move.parse(move))
    assert str(refusal.value) == reason
    assert move not in legal(position)


def test_a_position_is_immutable():
    position = Position.deal(1)
    play(position, "t5-t6", "deal")
    assert position == Position.deal(1)
    assert format_cards(position.columns[4].up) == "8H"
    with pytest.raises(AttributeError):
        position.stock = ()
