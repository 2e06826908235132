"""The browser's rules against the Python engine: the same cards, moves and words."""

import json
import random
import subprocess
from pathlib import Path

import pytest

from games.engine import (
    MAX_DEAL_NUMBER,
    PROFILES,
    BadNotation,
    Card,
    Column,
    History,
    IllegalMove,
    Move,
    MoveKind,
    Position,
    Suit,
    parse_deal_number,
    rules_named,
    view_of,
)
from games.engine.moves import DEAL, TO_COLUMN, TO_FOUNDATION, TO_SEQUENCE
from tests.support.programs import program

EVERY_MOVE = [move for row in ((DEAL,), *TO_COLUMN, *TO_FOUNDATION, TO_SEQUENCE) for move in row]


def ask_browser(kind, questions):
    command = [program("node", install="Node.js 20"), Path(__file__).with_name("referee.mjs")]
    text = json.dumps({"kind": kind, "questions": questions})
    return json.loads(subprocess.check_output(command, input=text, encoding="utf-8"))


def or_message(function, *arguments):
    try:
        return function(*arguments)
    except (BadNotation, IllegalMove) as error:
        return str(error)


def reason(position, move):
    answer = or_message(position.step, move)
    return answer if isinstance(answer, str) else None


def eight_runs(rules):
    """Random play from a real deal seldom fills a foundation of either kind; from here it does."""
    runs = [
        tuple(Card(rank, Suit(suits[rank % 2])) for rank in range(13, 0, -1))
        for suits in ("CH", "HC", "SD", "DS") * 2
    ]
    columns = (*(Column(up=run) for run in runs), Column(), Column())
    return Position(columns, rules=rules_named(rules))


def for_browser(position):
    return {
        "rules": position.rules.name,
        "view": view_of(position),
        "down": [[card.code for card in column.down] for column in position.columns],
        "stock": [card.code for card in position.stock],
    }


def random_game(start, chance):
    """The question for the browser, and the engine's answer to it."""
    history, turns, answers = History(start), [], []
    while len(turns) < 120 and (legal := history.position.legal_moves()):
        weights = [8 if move.kind is MoveKind.FOUNDATION else 1 for move in legal]
        [move] = chance.choices(legal, weights)
        tried = [DEAL, *chance.sample(EVERY_MOVE, 12)]
        reasons = [reason(history.position, other) for other in tried]
        history = history.play(move)
        step = history.last_step
        turns.append({"tried": [str(other) for other in tried], "move": str(move)})
        answers.append(
            {
                "reasons": reasons,
                "view": view_of(history.position),
                "last": {"move": str(move), "count": step.count, "turned": step.turned},
                "undone": view_of(history.undo().position),
            }
        )
    return {"start": for_browser(start), "turns": turns}, answers


@pytest.mark.parametrize("rules", PROFILES)
def test_random_games_agree_on_views_refusals_and_undo(rules):
    chance = random.Random(rules)
    deals = [Position.deal(chance.randint(1, MAX_DEAL_NUMBER), rules) for _ in range(12)]
    games = [random_game(start, chance) for start in [*deals, *[eight_runs(rules)] * 6]]

    answers = ask_browser("game", [question for question, _ in games])

    for theirs, (_, ours) in zip(answers, games, strict=True):
        assert theirs == ours
    turns = [turn for _, ours in games for turn in ours]
    refusals = " ".join({text for turn in turns for text in turn["reasons"] if text})
    for kind in ("no redeal", "already in", "is complete", "are full", "whole run", "has none"):
        assert kind in refusals


def test_numbered_deals_agree_on_each_side_of_every_boundary():
    chance = random.Random(1)
    edges = [edge + offset for edge in (2, 32000, 2**32, 2**53, 2**64) for offset in (-1, 0, 1)]
    spread = [chance.randrange(1, 10**digits) for digits in range(1, 21) for _ in range(5)]
    numbers = [*edges, *spread, MAX_DEAL_NUMBER]

    deals = ask_browser("deal", [str(number) for number in numbers])

    assert deals == [{**for_browser(Position.deal(number)), "last": None} for number in numbers]


DEAL_NUMBERS = [
    *("#12345", "12,345", " 12 345\n", "Deal No. 7.", "game:#9", "1,23,456", "1.234", "1'000"),
    *("\uff11\uff12", "\u200e12\u00a0345", "007", "9" * 20, "0" * 30 + "1"),
    *("", "0", "-1", "1.5", "12,34", "1e5", "1" + "0" * 20, "x" * 40, "a\x00\tb", "\u0663"),
    *("#ms123", "# MS 31999", "ms32000", "ms100000", "ms", "ms0", "12345L", "1LL", "+7", "1+2"),
    *("12345-67890-12345-67890", "1\u20132#3_4", "\u0967\u0966\u096f", "\u1a89\u1a90"),
]
MOVES = [
    *("deal", " DEAL ", "T3 - T7", "t10\u2014f2", "t4\u2212s", "\uff541--t2", "t1-t1"),
    *("", "t0-t1", "t11-t1", "t1-f5", "f1-t1", "t1 t2", "t1-t2-t3", "t1- -t2", "<b>"),
]


@pytest.mark.parametrize(
    ("kind", "parse", "texts"),
    [
        ("dealNumber", parse_deal_number, DEAL_NUMBERS),
        ("move", Move.parse, MOVES),
        ("rules", lambda text: rules_named(text).name, [" Classic-1", "standard-2", "toString"]),
    ],
)
def test_typed_text_is_read_or_refused_alike(kind, parse, texts):
    assert ask_browser(kind, texts) == [str(or_message(parse, text)) for text in texts]
