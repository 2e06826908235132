"""Starting a game on a day's deal."""

from datetime import date

from django.db import IntegrityError, transaction

from games.accounts.auth import require_ranked
from games.accounts.models import User
from games.contests.contest import contest_named
from games.daily.challenges import sealed_challenge_on
from games.daily.days import start_of, today
from games.daily.models import DAILY, Attempt, Challenge
from games.daily.player_days import PlayerDay, player_day
from games.play.models import Game
from games.play.practice import practise
from games.play.writer import writer


def attempt_on(day: date, player: User) -> Attempt | None:
    return player.daily_attempts.select_related("game__deal").filter(challenge=day).first()


def start_attempt(player: User, known: PlayerDay | None = None) -> Attempt:
    """Give today's attempt, made if need be. Its clock starts when its socket first shows cards."""
    day = known or player_day(today(), player)
    if day.attempt:
        return day.attempt
    require_ranked(player)
    try:
        with writer.in_turn():
            return create_attempt(day.challenge, player)
    except IntegrityError:
        if attempt := attempt_on(day.challenge.day, player):
            return attempt
        raise


@transaction.atomic
def create_attempt(challenge: Challenge, player: User) -> Attempt:
    User.objects.lock_to_act(player)
    game = contest_named(DAILY).enter(
        player,
        challenge.key,
        deal=challenge.deal,
        opens_at=start_of(challenge.day),
        closes_at=challenge.closes_at,
        page=f"{challenge.get_absolute_url()}/play",
    )
    return Attempt.objects.create(
        challenge=challenge, player=player, game=game, as_guest=player.is_guest
    )


def start_practice_on(day: date, player: User) -> Game:
    return practise(player, sealed_challenge_on(day).deal)
