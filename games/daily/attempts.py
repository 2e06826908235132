"""Starting a game on a day's deal."""

from datetime import date

from django.db import IntegrityError, transaction
from django.db.models import QuerySet

from games.accounts.models import User
from games.accounts.ranked import require_ranked
from games.contests.contest import contest_named
from games.core.db.prepared import first, prepared
from games.daily.challenges import challenge_on, sealed_challenge_on
from games.daily.days import start_of, today
from games.daily.models import DAILY, Attempt, Challenge
from games.play.models import Game
from games.play.practice import practise
from games.play.writer import writer


@prepared
def _attempts(day: date, player: User) -> QuerySet[Attempt]:
    return Attempt.objects.select_related("game__deal").filter(challenge=day, player=player)


def attempt_on(day: date, player: User | None) -> Attempt | None:
    if player is None or (attempt := first(_attempts(day, player))) is None:
        return None
    attempt.game.player = player
    return attempt


def start_attempt(player: User) -> Attempt:
    """Today's attempt, made if need be. Its clock starts when the socket first shows the cards."""
    day = today()
    if attempt := attempt_on(day, player):
        return attempt
    require_ranked(player)
    challenge = challenge_on(day)
    try:
        with writer.in_turn():
            return create_attempt(challenge, player)
    except IntegrityError:
        if attempt := attempt_on(day, player):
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
