"""Positions drawn as text: one column a line, face-down cards before the bar."""

from games.engine import STANDARD, Column, Move, Position
from games.engine.cards import parse_cards

FULL_RUN = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"


def board(*columns, stock="", foundations=("", "", "", ""), sequences=0, rules=STANDARD):
    drawn = []
    for text in (*columns, *[""] * (10 - len(columns))):
        down, _, up = text.rpartition("|")
        drawn.append(Column(parse_cards(down), parse_cards(up)))
    piles = tuple(parse_cards(pile) for pile in foundations)
    return Position(
        tuple(drawn), parse_cards(stock), piles, (parse_cards(FULL_RUN),) * sequences, rules
    )


def play(position, *moves):
    for move in moves:
        position = position.play(Move.parse(move))
    return position


def legal(position):
    return {str(move) for move in position.legal_moves()}
