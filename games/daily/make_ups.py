"""Making up a missed day, which any practice on its deal does during the next day."""

from datetime import date
from typing import Any

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from games.accounts.auth import player
from games.accounts.models import User
from games.accounts.ranked import require_ranked
from games.daily.achievements import streak_of
from games.daily.challenges import challenge_on, sealed_challenge_on
from games.daily.days import yesterday
from games.daily.models import DAILY
from games.fair_play import browsers
from games.play.models import Game, UndoPolicy
from games.play.practice import practise
from games.play.writer import writer


@receiver(post_save, sender=Game)
def note_practice(instance: Game, created: bool, **_: Any) -> None:
    """Every way to start on yesterday's deal leads here, so none counts differently."""
    game = instance
    if not created or game.ranked or game.prefix or not game.counts or game.deal is None:
        return
    day = yesterday()
    if game.deal.origin != {"mode": DAILY, "day": day.isoformat()}:
        return
    if streak_of(game.player).make_up and not game.page:
        game.page = f"/daily/{day}/make-up"
        game.save(update_fields=["page"])
    # It is kept even with no streak to mend, since a guest may sign in to an account with one.
    if not game.player.daily_attempts.filter(challenge=day).exists():
        game.player.make_ups.get_or_create(challenge_id=day, defaults={"game": game})


def practise_day(request: HttpRequest, day: date) -> Game:
    """Until a day is sealed, only a player who can make it up may practise it, and only once."""
    user, challenge = player(request), challenge_on(day)
    with writer.paused(), transaction.atomic():
        User.objects.lock_to_act(user)
        is_yesterday = day == yesterday()
        begun = user.games.filter(make_up__challenge=day, finished_at=None).first()
        if begun and is_yesterday:
            return begun
        if challenge.is_sealed or not (is_yesterday and streak_of(user).make_up):
            return practise(user, sealed_challenge_on(day).deal)
        # Others may still be playing it for a rank, so it shows no more than an attempt would.
        require_ranked(user)
        now = timezone.now()
        game = user.games.create(
            deal=challenge.deal,
            opens_at=now,
            started_at=now,
            coach_allowed=False,
            undo_policy=UndoPolicy.SINCE_REVEAL,
        )
        browsers.mark_games(request, [game.pk])
    return game
