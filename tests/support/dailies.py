"""Daily challenges and their results, set up straight in the database."""

from datetime import timedelta

from django.db import transaction

from games.daily.attempts import create_attempt
from games.daily.challenges import open_day
from games.daily.days import start_of, today
from games.daily.models import Challenge
from games.engine import Move
from games.play.submitting import submit_now
from games.play.terms import to_ms
from tests.support.deals import stock_deal
from tests.support.play import request_for, seal


@transaction.atomic
def hold_challenge(days_ago=0, index=0, *, sealed=False):
    """That day's challenge, made if need be. Its `deal.solution.split()` wins it."""
    day = today() - timedelta(days_ago)
    if challenge := Challenge.objects.filter(day=day).first():
        return challenge
    deal = stock_deal(index)
    deal.in_pool, deal.origin = False, {"mode": "daily", "day": day.isoformat()}
    deal.save()
    challenge = open_day(day, deal)
    if sealed:
        seal(deal)
    return challenge


@transaction.atomic  # or a running server may close a past day's attempt before its moves are in
def post_result(challenge, player, cards_home, *, pace_ms=1000, resign=True, by_program=False):
    """An attempt that follows the winning line until at least `cards_home` cards are home."""
    attempt = create_attempt(challenge, player)
    game = attempt.game
    game.started_at = start_of(challenge.day)
    game.by_program = by_program
    game.save()
    position, actions = challenge.deal.opening_position(), []
    for move in challenge.deal.solution.split():
        if position.cards_home < cards_home:
            position = position.play(Move.parse(move))
            actions.append(move)
    actions += ["resign"] if resign and not position.is_won else []
    began = to_ms(game.started_at)
    timed = [request_for(each, at_ms=began + n * pace_ms) for n, each in enumerate(actions, 1)]
    if timed:
        assert submit_now(game.pk, *timed).seq == len(timed)
    game.refresh_from_db()
    return attempt
