"""Games whose story is known."""

from pathlib import Path

from django.utils import timezone

from games.contests.contest import RANKED
from games.daily.attempts import create_attempt
from games.engine import Move, Position, numbered_deck
from games.engine.cards import format_cards
from games.engine.records import read_record
from games.play.models import Game
from games.play.submitting import end_game
from tests.support.dailies import hold_challenge
from tests.support.deals import stock_deal
from tests.support.play import act

LOSING_RECORD = Path(__file__).with_name("last-ace.txt")
_LOST = read_record(LOSING_RECORD.read_bytes())
LOST_DEAL = _LOST.number
LOSING_MOVES = [str(move) for move in _LOST.moves]
"""The game can be won until the last of these carries off the last Ace of clubs."""

_HASTY = read_record(Path(__file__).with_name("early-deal.txt").read_bytes())
HASTY_DEAL = _HASTY.number
HASTY_MOVES = [str(move) for move in _HASTY.moves]
"""Sound play until the last of these deals the last row, with a card three moves from turning."""

_UNLUCKY = read_record(Path(__file__).with_name("unlucky-row.txt").read_bytes())
UNLUCKY_DEAL = _UNLUCKY.number
UNLUCKY_MOVES = [str(move) for move in _UNLUCKY.moves]
"""Another that ends in the same way, with a card two moves from turning."""
UNLUCKY_ROW = 39
"""The index of a row in that game which was due, and fell badly."""


def position_after(deal, moves, rules="standard-1"):
    position = Position.deal(deal, rules)
    for move in moves:
        position = position.play(Move.parse(move))
    return position


def ranked_game(player, *, finished=False):
    """On a secret deal that is not sealed."""
    now = timezone.now()
    game = Game.objects.create(
        player=player, deal=stock_deal(), opens_at=now, started_at=now, **RANKED
    )
    if finished:
        assert end_game(game.pk, "resign")
    return game


def hasty_daily(player, moves=HASTY_MOVES, *, post=True):
    """An attempt at today's challenge, which is given the hasty game's deck."""
    challenge = hold_challenge()
    challenge.deal.deck = format_cards(numbered_deck(HASTY_DEAL))
    challenge.deal.save()
    game = create_attempt(challenge, player).game
    Game.objects.filter(pk=game.pk).update(started_at=timezone.now())
    act(game.pk, *moves, *["resign"] * post)
    return game
