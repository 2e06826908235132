"""A day as one viewer may know it."""

from datetime import date

from django.utils import timezone

from games.accounts.models import User
from games.daily.attempts import attempt_on
from games.daily.days import ONE_DAY, closing_of, start_of, today
from games.daily.models import Challenge
from games.daily.records import results_of, streak_of
from games.daily.schemas import Day, Result, Today
from games.play.api import LoggedAction, Replay


def result_on(day: date, player: User | None) -> Result | None:
    attempt = attempt_on(day, player)
    return results_of([attempt])[0] if attempt else None


def unfinished_attempt(player: User | None) -> Result | None:
    """Yesterday's, while it can still be finished."""
    yesterday = today() - ONE_DAY
    result = result_on(yesterday, player) if timezone.now() < closing_of(yesterday) else None
    return None if result is None or result.finished else result


def describe_day(challenge: Challenge, viewer: User | None) -> Day:
    deal = challenge.deal
    return Day(
        day=challenge.day,
        title=str(challenge),
        url=challenge.get_absolute_url(),
        rules=deal.rules,
        grade=deal.grade or None,
        fingerprint=challenge.fingerprint,
        ends_at=start_of(challenge.day + ONE_DAY),
        closes_at=challenge.closes_at,
        sealed=challenge.is_sealed,
        seed=deal.seed if challenge.is_sealed else None,
        attempt=result_on(challenge.day, viewer),
    )


def describe_today(challenge: Challenge, viewer: User | None) -> Today:
    return Today(
        **describe_day(challenge, viewer).model_dump(),
        streak=streak_of(viewer) if viewer else None,
        unfinished=unfinished_attempt(viewer),
    )


def winning_line(challenge: Challenge) -> Replay:
    """The solver's line for a sealed day, shaped as a game's replay, at a move a second."""
    deal = challenge.deal
    assert deal.sealed_at is not None
    moves = deal.solution.split()
    return Replay(
        id=challenge.day.isoformat(),
        url=challenge.get_absolute_url(),
        mode="daily",
        rules=deal.rules,
        deal=None,
        title=deal.title,
        status="won",
        cards_home=len(deck := deal.deck.split()),
        moves=len(moves),
        seconds=len(moves),
        aids=["solver"],
        created_at=start_of(challenge.day),
        finished_at=deal.sealed_at,
        player="The solver",
        deck=deck,
        actions=[
            LoggedAction(seq=seq, type="move", move=move, seconds=seq)
            for seq, move in enumerate(moves, 1)
        ],
    )
