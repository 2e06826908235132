import hashlib
from collections import Counter

import pytest

from games.engine import (
    BadNotation,
    Card,
    Move,
    Position,
    fingerprint,
    new_seed,
    numbered_deck,
    parse_deal_number,
    secret_deck,
)
from games.engine.cards import FRESH_DECK, format_cards
from tests.engine.boards import play
from tests.support.deals import NUMBERED_WINS, SECRET_WINS


@pytest.mark.parametrize(
    ("number", "last_cards"),
    [
        (1, "KC KC 5H 5S KH JC 5H 3D"),
        (31999, "7S JS QS AH 7H 2H 5S 3D"),
        (32000, "JS TH 9C 3D 6D TD 9H KH"),
        (99999999999999999999, "7D 7H 4C 6H 9C 8D 9S QD"),
    ],
)
def test_a_numbered_deal_never_changes(number, last_cards):
    assert format_cards(numbered_deck(number)[-8:]) == last_cards


def test_stored_winning_lines_still_win():
    for number, line in NUMBERED_WINS.items():
        assert play(Position.deal(number), *line).is_won
    for seed, line in SECRET_WINS.items():
        assert play(Position.from_deck(secret_deck(seed)), *line).is_won


@pytest.mark.parametrize(
    "text",
    [
        "12345",
        "#12345",
        "12,345",
        " 12 345\n",
        "12\u202f345",
        "12.345",
        "Deal #012345",
        "１２３４５",
        "١٢٣٤٥",
        *("ms12345", "#ms12345", "# ms12345", "Game MS 12345"),
        *("12345L", "+12345", "1-23_4.5", "-12,34#5", "00000-00000-00000-12345"),
    ],
)
def test_a_deal_number_is_read_as_people_paste_it(text):
    assert parse_deal_number(text) == 12345


@pytest.mark.parametrize("text", ["", "#", "abc", "ms", "L", "1ms", "12LL", "1+2", "1e5", "1\x00"])
def test_other_text_is_not_a_deal_number(text):
    with pytest.raises(BadNotation, match="is not a deal number"):
        parse_deal_number(text)


def test_an_ms_number_that_pysolfc_shuffles_another_way_is_refused():
    assert parse_deal_number("ms31999") == 31999
    for number in (32000, 100000):
        with pytest.raises(BadNotation, match=f"ms{number} is a different deal from {number}"):
            parse_deal_number(f"#ms{number}")


@pytest.mark.parametrize("number", [0, "0", -1, 10**20, pytest.param("9" * 5000, id="huge")])
def test_the_range_of_deal_numbers_is_stated(number):
    with pytest.raises(BadNotation, match="from 1 to 99,999,999,999,999,999,999"):
        parse_deal_number(number)


def test_a_seed_is_256_fresh_bits_and_its_fingerprint_their_sha256():
    seed = new_seed()
    assert len(bytes.fromhex(seed)) == 32
    assert seed != new_seed()
    assert fingerprint(seed) == hashlib.sha256(bytes.fromhex(seed)).hexdigest()


def test_the_secret_shuffle_favours_no_card():
    decks = [secret_deck(f"{number:064x}") for number in range(2600)]
    assert all(Counter(deck) == Counter(FRESH_DECK) for deck in decks[:20])
    for place in (0, 51, 103):
        seen = Counter(deck[place] for deck in decks)
        chi_squared = sum((seen[card] - 50) ** 2 / 50 for card in set(FRESH_DECK))
        assert chi_squared < 88  # 51 degrees of freedom, p = 0.001


def test_a_deck_with_a_wrong_card_is_refused():
    with pytest.raises(ValueError, match="exactly twice"):
        Position.from_deck((*FRESH_DECK[1:], FRESH_DECK[1]))


@pytest.mark.parametrize("text", ["t10-f2", "T10-F2", " t10 – f2 ", "t10—f2"])
def test_a_move_is_read_as_people_type_it(text):
    assert str(Move.parse(text)) == "t10-f2"


@pytest.mark.parametrize("text", ["", "t0-t1", "t11-t1", "t1-f5", "f1-t1", "s-t1", "t1"])
def test_other_text_is_not_a_move(text):
    with pytest.raises(BadNotation, match="is not a move"):
        Move.parse(text)


def test_card_notation():
    assert [Card.parse(text).label for text in ("AS", "th", "10H")] == ["A♠", "10♥", "10♥"]
    with pytest.raises(BadNotation, match="is not a card"):
        Card.parse("1S")


def test_an_unknown_profile_names_the_known_ones():
    with pytest.raises(BadNotation, match="standard-1 or classic-1"):
        Position.deal(1, "standard-2")
