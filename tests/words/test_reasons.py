import json
import pickle
import random

import pytest

from games.core.text.words import worded
from games.engine import BadNotation, IllegalMove, Move, Position, Reason
from games.engine.card_words import any_of, the
from games.engine.cards import Card
from games.engine.moves import TO_COLUMN, TO_FOUNDATION, TO_SEQUENCE
from games.engine.records import read_record
from games.solver import wording
from tests.support.deals import NUMBERED_WINS

ALL_MOVES = [move for row in (*TO_COLUMN, *TO_FOUNDATION, TO_SEQUENCE) for move in row]


@pytest.fixture(scope="module")
def reasons():
    """Refusals and hints from all through a won game."""
    found, position, chance = {}, Position.deal(1), random.Random(1)
    line = [Move.parse(text) for text in NUMBERED_WINS["1"]]
    for index, move in enumerate(line):
        said = [wording.why_deal(position)]
        for steps in ([move], line[index : index + 2]):
            if Move.parse("deal") not in steps:
                said.append(wording.why(position, steps))
        for tried in chance.sample(ALL_MOVES, 10):
            try:
                position.play(tried)
            except IllegalMove as error:
                said.append(str(error))
        found |= dict.fromkeys(said)
        position = position.play(move)
    assert len({reason.code for reason in found}) > 20
    return list(found)


def test_a_reason_keeps_its_code_when_stored_or_sent_to_another_process(reasons):
    for reason in reasons:
        stored = json.loads(json.dumps(reason.as_json()))
        for copy in (Reason.from_json(stored), pickle.loads(pickle.dumps(reason))):
            assert (copy, copy.as_json()) == (reason, stored)


def needs(text):
    card = Card.parse(text)
    need = any_of(card.colour.opposite, card.rank + 1)
    return Reason("card_needs", {"card": the(card), "need": need})


def uncovers(*texts):
    head, target, card = (the(Card.parse(text)) for text in texts)
    action = Reason("run_onto", {"card": head, "target": target})
    return Reason("uncovers", {"action": action, "card": card})


def reason_for(english):
    """A reason is equal to its English."""
    known = [
        *map(needs, ("JS", "QH", "AC", "TH")),
        *(uncovers("QD", "KC", card) for card in ("TH", "AH")),
        *(Reason("win_in", {"count": count}) for count in (1, 98)),
    ]
    return known[known.index(english)]


@pytest.mark.parametrize(
    ("english", "french"),
    [
        ("The J♠ needs a red Queen.", "Le valet de ♠ se pose sur une dame rouge."),
        ("The Q♥ needs a black King.", "La dame de ♥ se pose sur un roi noir."),
        ("The A♣ needs a red 2.", "L’as de ♣ se pose sur un 2 rouge."),
        ("There is a win in 1 move.", "Il est possible de gagner en 1 coup."),
        ("There is a win in 98 moves.", "Il est possible de gagner en 98 coups."),
        (
            "Move the run from the Q♦ onto the K♣ to uncover the 10♥.",
            "Posez la dame de ♦ et sa suite sur le roi de ♣ pour dégager le 10 de ♥.",
        ),
    ],
)
def test_french_has_its_own_genders_and_plurals(english, french):
    assert worded(reason_for(english), "fr") == french


@pytest.mark.parametrize(
    ("english", "german", "spanish"),
    [
        (
            "The 10♥ needs a black Jack.",
            "♥10 passt nur auf einen schwarzen Buben.",
            "El 10♥ va sobre una jota negra.",
        ),
        (
            "The J♠ needs a red Queen.",
            "♠\xa0Bube passt nur auf eine rote Dame.",
            "La J♠ va sobre una reina roja.",
        ),
        (
            "Move the run from the Q♦ onto the K♣ to uncover the A♥.",
            "Lege die Folge ab ♦\xa0Dame auf ♣\xa0König, um ♥\xa0Ass freizulegen.",
            "Pon la Q♦ y su escalera sobre la K♣ para liberar el A♥.",
        ),
        (
            "There is a win in 1 move.",
            "Es gibt einen Sieg in 1 Zug.",
            "Se puede ganar en 1 jugada.",
        ),
    ],
)
def test_cards_fit_their_sentences_in_german_and_spanish(english, german, spanish):
    assert [worded(reason_for(english), language) for language in ("de", "es")] == [german, spanish]


def test_a_fault_in_a_record_is_french_throughout():
    with pytest.raises(BadNotation) as raised:
        read_record(
            "Rouge et Noir record, version 1\nRules: standard-1\nDeal: 1\nMoves:\nt1-t2\nEnd"
        )

    assert worded(raised.value, "fr") == (
        "Ligne 5, coup 1\xa0: impossible de jouer t1-t2. Le 6 de ♥ se pose sur un 7 noir."
    )
