"""Starting a game on a day's deal, and striking an attempt."""

from datetime import date

from django.db import IntegrityError, transaction

from games.accounts.models import User
from games.accounts.ranked import require_ranked
from games.daily.challenges import challenge_on, sealed_challenge_on
from games.daily.days import start_of, today
from games.daily.models import Attempt, Challenge
from games.daily.scoring import recount
from games.play.models import Game, Mode, UndoPolicy
from games.play.practice import allow_new_game, start_practice


def attempt_on(day: date, player: User | None) -> Attempt | None:
    if player is None:
        return None
    return Attempt.objects.select_related("game__deal").filter(challenge=day, player=player).first()


def start_attempt(player: User) -> Attempt:
    """Today's attempt, made if need be. Its clock starts when the socket first shows the cards."""
    day = today()
    if attempt := attempt_on(day, player):
        return attempt
    require_ranked(player)
    try:
        return create_attempt(challenge_on(day), player)
    except IntegrityError:
        if attempt := attempt_on(day, player):
            return attempt
        raise


@transaction.atomic
def create_attempt(challenge: Challenge, player: User) -> Attempt:
    game = Game.objects.create(
        player=player,
        deal=challenge.deal,
        mode=Mode.DAILY,
        opens_at=start_of(challenge.day),
        closes_at=challenge.closes_at,
        undo_policy=UndoPolicy.SINCE_REVEAL,
        page=f"{challenge.get_absolute_url()}/play",
    )
    return Attempt.objects.create(challenge=challenge, player=player, game=game)


def start_practice_on(day: date, player: User) -> Game:
    deal = sealed_challenge_on(day).deal
    allow_new_game(player)
    return start_practice(player, deal)


def set_struck(attempt: Attempt, struck: bool) -> None:
    with transaction.atomic():
        Attempt.objects.filter(pk=attempt.pk).update(struck=struck)
        recount(attempt.player_id)
