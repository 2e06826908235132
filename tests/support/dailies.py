"""Daily challenges and their results, set up straight in the database."""

from datetime import timedelta

from django.db import transaction

from games.daily.attempts import create_attempt
from games.daily.days import spelled, start_of, today
from games.daily.models import Challenge
from games.play import log
from games.play.state import Entry, GameState
from games.play.stock import seal
from games.play.terms import to_ms
from tests.support.deals import stock_deal


@transaction.atomic
def hold_challenge(days_ago=0, index=0, *, sealed=False):
    """That day's challenge, made if need be. Its `deal.solution.split()` wins it."""
    day = today() - timedelta(days_ago)
    if challenge := Challenge.objects.filter(day=day).first():
        return challenge
    deal = stock_deal(index)
    deal.in_stock, deal.title = False, f"Daily, {spelled(day)}"
    deal.save()
    if sealed:
        seal(deal)
    return Challenge.objects.create(day=day, deal=deal, fingerprint=deal.fingerprint)


def post_result(challenge, player, cards_home, *, pace_ms=1000, resign=True):
    """An attempt that follows the winning line until at least `cards_home` cards are home."""
    attempt = create_attempt(challenge, player)
    game = attempt.game
    game.started_at = start_of(challenge.day)
    game.save()
    states = [GameState.opening(challenge.deal.opening_position())]

    def act(kind, move=""):
        seq = len(states)
        at_ms = to_ms(game.started_at) + seq * pace_ms
        states.append(states[-1].after(Entry(seq, kind, move, "", at_ms, seq * pace_ms)))

    for move in challenge.deal.solution.split():
        if states[-1].position.cards_home < cards_home:
            act("move", move)
    if resign and not states[-1].position.is_won:
        act("resign")
    log.append(game.pk, states[1:])
    game.refresh_from_db()
    return attempt
