"""Positions from real games, and a search too plain to be wrong."""

import random
from dataclasses import replace
from functools import cache
from itertools import accumulate, islice

from games.engine import Column, Move, MoveKind, Position
from games.engine.cards import FRESH_DECK, parse_cards
from games.engine.rules import STANDARD
from games.solver import solve
from tests.engine.boards import board

RUN_TO_TWO = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H"


def positions_along(start, moves):
    return list(accumulate(moves, Position.play, initial=start))


@cache
def won_game(rules=STANDARD, skip=0):
    """The start and the winning line of an easily solved deal."""
    starts = (Position.deal(number, rules) for number in range(2001, 2100))
    lines = ((start, solve(start, 60, nodes=30_000).moves) for start in starts)
    return next(islice(((start, line) for start, line in lines if line), skip, None))


def stray(position, count, chance):
    """Up to `count` random moves, dealing rarely."""
    moves = []
    while len(moves) < count and (legal := position.legal_moves()):
        weights = [0.3 if move.kind is MoveKind.DEAL else 1 for move in legal]
        moves += chance.choices(legal, weights)
        position = position.play(moves[-1])
    return moves


def random_game(number, rules=STANDARD, length=120):
    start = Position.deal(number, rules)
    return positions_along(start, stray(start, length, random.Random(number)))


def with_unseen_shuffled(position, chance):
    unseen = [*position.stock, *(card for column in position.columns for card in column.down)]
    cards = iter(chance.sample(unseen, len(unseen)))
    columns = tuple(Column(tuple(islice(cards, len(c.down))), c.up) for c in position.columns)
    return replace(position, columns=columns, stock=tuple(cards))


def small_ending(chance, rules):
    """A dozen or so high cards left, most of them face down in one column."""
    foundations, left = [], []
    for index in range(4):
        needs = [rules.need(index, (None,) * height) for height in range(13)]
        pile = [next(filter(need.is_met_by, FRESH_DECK)) for need in needs]
        height = chance.randint(8, 11)
        foundations.append(tuple(pile[:height]))
        left += pile[height:]
    chance.shuffle(left)
    stock = tuple(left.pop() for _ in range(chance.choice([0, 0, 3])))
    piles = [[] for _ in range(10)]
    for card in left:
        piles[chance.random() < 0.15].append(card)
    cuts = [max(len(pile) - chance.randint(1, 3), 0) for pile in piles]
    columns = tuple(Column(tuple(p[:c]), tuple(p[c:])) for p, c in zip(piles, cuts, strict=True))
    sequences = tuple(parse_cards(run) for run in _FOUR_SEQUENCES)
    return Position(columns, stock, tuple(foundations), sequences, rules)


_RED_RUN_TO_TWO = "KH QS JH TS 9H 8S 7H 6S 5H 4S 3H 2S"
_FOUR_SEQUENCES = [
    *(f"{RUN_TO_TWO} {ace}" for ace in ("AC", "AS")),
    *(f"{_RED_RUN_TO_TWO} {ace}" for ace in ("AH", "AD")),
]


def can_be_won(position):
    """Tries every line with the engine alone. With no stock, the order of columns is ignored."""
    seen, waiting = set(), [position]
    while waiting:
        position = waiting.pop()
        if position.is_won:
            return True
        columns = position.columns if position.stock else tuple(sorted(map(repr, position.columns)))
        key = columns, position.stock, tuple(map(len, position.foundations))
        if key not in seen:
            seen.add(key)
            waiting += map(position.play, position.legal_moves())
    return False


def last_ace_trap():
    """Winnable, but `t1-s` carries off the second A♠ while its foundation is empty."""
    black = "2H 3C 4H 5C 6H 7C 8H 9C TH JC QH KC"
    black_too = "2D 3C 4D 5C 6D 7C 8D 9C TD JC QD KC"
    red = "2C 3H 4C 5H 6C 7H 8C 9H TC JH QC KH"
    position = board(
        "KS QD JS TD 9S 8D 7S 6D 5S 4D 3S 2D AS",
        " ".join(reversed(f"AC {black_too}".split())),
        foundations=(f"AC {black}", "", f"AH {red}", f"AD {red}"),
    )
    red_run = "KD QS JD TS 9D 8S 7D 6S 5D 4S 3D 2S"
    runs = (f"{RUN_TO_TWO} AS", f"{red_run} AH", f"{red_run} AD")
    return replace(position, sequences=tuple(map(parse_cards, runs))), Move.parse("t1-s")
