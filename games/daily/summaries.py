"""A day as one viewer may know it."""

from datetime import date

from django.utils import timezone
from django.utils.translation import gettext

from games.accounts.models import AccountKind, User
from games.daily.attempts import attempt_on
from games.daily.computers import computers_on
from games.daily.days import ONE_DAY, closing_of, start_of, today
from games.daily.models import DAILY, Challenge
from games.daily.results import results_of, streak_of
from games.daily.schemas import Day, Result, Today
from games.engine.cards import DECK_SIZE
from games.play.kinds import Among
from games.play.models import Clock, Source, UndoPolicy
from games.play.summaries import GameScore, GameTerms
from games.replays.replay import LoggedAction, Replay


def result_on(day: date, player: User | None) -> Result | None:
    attempt = attempt_on(day, player)
    return results_of([attempt], own=True)[0] if attempt else None


def unfinished_attempt(player: User | None) -> Result | None:
    """Yesterday's, while it can still be finished."""
    yesterday = today() - ONE_DAY
    result = result_on(yesterday, player) if timezone.now() < closing_of(yesterday) else None
    return None if result is None or result.finished else result


def describe_day(challenge: Challenge, viewer: User | None) -> Day:
    deal, attempt = challenge.deal, attempt_on(challenge.day, viewer)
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
        attempt=results_of([attempt], own=True)[0] if attempt else None,
        computers=computers_on(challenge, attempt),
    )


def describe_today(challenge: Challenge, viewer: User | None, among: Among = Among.PEOPLE) -> Today:
    return Today(
        **dict(describe_day(challenge, viewer)),
        streak=streak_of(viewer, among) if viewer else None,
        unfinished=unfinished_attempt(viewer),
    )


def winning_line(challenge: Challenge) -> Replay:
    """The solver's line for a sealed day, shaped as a game's replay, at a move a second."""
    deal = challenge.deal
    assert deal.sealed_at is not None
    moves = deal.solution.split()
    score = GameScore(cards_home=DECK_SIZE, moves=len(moves), seconds=len(moves))
    return Replay(
        id=challenge.key,
        url=challenge.get_absolute_url(),
        mode=DAILY,
        rules=deal.rules,
        deal=None,
        title=str(deal),
        status="won",
        **dict(score),
        aids=["solver"],
        created_at=start_of(challenge.day),
        finished_at=deal.sealed_at,
        terms=GameTerms(
            ranked=False, coach=True, undo=UndoPolicy.UNLIMITED, clock=Clock.IDLE, prefix=0
        ),
        score=score,
        place=None,
        played_on=challenge.day,
        practice=False,
        source=Source.HERE,
        imported=False,
        second_look=False,
        kind="computer",
        struck=False,
        held=False,
        counts=False,
        unaided=False,
        replay_url=f"{challenge.get_absolute_url()}/solution",
        player=gettext("The solver"),
        player_kind=AccountKind.COMPUTER,
        deck=deal.deck.split(),
        prefix=[],
        actions=[
            LoggedAction(seq=seq, type="move", move=move, seconds=seq)
            for seq, move in enumerate(moves, 1)
        ],
    )
