"""Agreement with games recorded from PySolFC, an independent implementation of `standard-1`."""

import json
from pathlib import Path

import pytest

from games.engine import Position
from games.engine.cards import format_cards
from tests.engine.boards import legal, play

_FILE = Path(__file__).parent / "pysolfc" / "games.jsonl"
_GAMES = [json.loads(line) for line in _FILE.read_text().splitlines()]


def layout(position):
    return {
        "columns": [
            {"down": format_cards(column.down), "up": format_cards(column.up)}
            for column in position.columns
        ],
        "stock": format_cards(position.stock),
        "foundations": [len(pile) for pile in position.foundations],
        "sequences": len(position.sequences),
    }


def test_all_twelve_games_are_here():
    assert len(_GAMES) == 12


@pytest.mark.parametrize("game", _GAMES, ids=lambda game: f"{game['kind']}-{game['deal']}")
def test_the_deal_every_legal_move_and_the_end_agree(game):
    position = Position.deal(game["deal"])
    assert layout(position) == game["start"]
    for step in game["steps"]:
        assert legal(position) == set(step["legal"].split())
        position = play(position, step["move"])
    assert {**layout(position), "legal": " ".join(sorted(legal(position)))} == game["end"]
    assert position.is_won == game["won"]
