"""A day as one viewer may know it."""

from django.utils import timezone
from django.utils.translation import gettext

from games.accounts.models import AccountKind, User
from games.daily.attempts import attempt_on
from games.daily.days import ONE_DAY, closing_of, start_of, today
from games.daily.models import DAILY, Challenge
from games.daily.player_days import PlayerDay
from games.daily.results import result_of, results_of
from games.daily.schemas import Day, Leaderboard, Result
from games.daily.tables import table_key, table_of
from games.engine.cards import DECK_SIZE
from games.play.models import Clock, Source, UndoPolicy
from games.play.modes import AgainstComputer
from games.play.summaries import GameScore, GameTerms
from games.replays.replay import LoggedAction, Replay


def own_result(day: PlayerDay, board: Leaderboard | None = None) -> Result | None:
    """A `board` that was read for the player saves asking again, if it is the attempt's table."""
    if (attempt := day.attempt) is None:
        return None
    if board is None or table_key(board.period, board.players) != table_of(attempt.game):
        return results_of([attempt], own=True)[0]
    met = [AgainstComputer(**dict(each)) for each in day.computers or () if each.outcome]
    place = board.me.place.model_copy(update={"computers": met}) if board.me else None
    return result_of(attempt, place, board.would_place, board.total)


def unfinished_attempt(player: User | None) -> Result | None:
    """Give yesterday's, while it can still be finished."""
    yesterday = today() - ONE_DAY
    in_grace = timezone.now() < closing_of(yesterday)
    attempt = attempt_on(yesterday, player) if player and in_grace else None
    return None if attempt is None or attempt.game.is_finished else results_of([attempt])[0]


def describe_day(day: PlayerDay, board: Leaderboard | None = None) -> Day:
    challenge, deal = day.challenge, day.challenge.deal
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
        attempt=own_result(day, board),
        computers=day.computers,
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
