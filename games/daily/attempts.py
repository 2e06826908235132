"""Starting a game on a day's deal, and what becomes of a guest's when the guest signs in."""

from collections.abc import Iterator
from datetime import date

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.accounts.models import AccountKind, User
from games.accounts.ranked import require_ranked
from games.contests.contest import contest_named
from games.core.text.words import Text, filled
from games.daily.challenges import open_today
from games.daily.days import today
from games.daily.models import DAILY, Attempt, Challenge
from games.daily.player_days import PlayerDay, player_day
from games.play import log
from games.play.models import Deal, Game
from games.play.state import RESIGN
from games.play.submitting import end_game
from games.play.writer import writer


def attempt_on(day: date, player: User) -> Attempt | None:
    return player.daily_attempts.select_related("game__deal").filter(challenge=day).first()


def start_attempt(player: User, known: PlayerDay | None = None) -> Attempt:
    """Give today's attempt, made if need be. Its clock starts when its socket first shows cards."""
    day = known or player_day(today(), player)
    if day.challenge.closes_at <= timezone.now():
        # This process has yet to read that the day under way was opened in another time zone.
        day = player_day(open_today().day, player)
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
        opens_at=challenge.opens_at,
        closes_at=challenge.closes_at,
        page=f"{challenge.get_absolute_url()}/play",
    )
    return Attempt.objects.create(
        challenge=challenge, player=player, game=game, as_guest=player.is_guest
    )


def admit_attempts(player_id: int) -> None:
    """Those of a guest who is now a person count from here on, unless their day is sealed."""
    waiting = Attempt.objects.filter(
        player=player_id,
        as_guest=True,
        player__kind=AccountKind.PERSON,
        challenge__deal__sealed_at=None,
    )
    if deals := list(waiting.values_list("challenge__deal", flat=True)):
        # Sealing takes the same lock, so the update sees a day that is sealed or stays open.
        locked = Deal.objects.select_for_update(no_key=True).filter(pk__in=deals)
        list(locked.order_by("pk").values("pk"))
        waiting.update(as_guest=False)


def settle_shared_days(guest: User, player: User) -> Iterator[Text]:
    """Where both have an attempt, the account's stands, unless its cards were never shown."""
    attempts = Attempt.objects.select_related("game__deal")
    shared = attempts.filter(player=player, challenge__attempts__player=guest)
    for own in shared:
        guests = attempts.get(player=guest, challenge=own.challenge_id)
        if _is_unseen(guests.game):
            _discard(guests)
        elif _is_unseen(own.game):
            _discard(own)
        elif end_game(own.game_id, RESIGN):
            ended = _(
                "Your account’s open attempt at “%(title)s” now counts as it stands, "
                "since this browser has seen those cards as a guest."
            )
            yield filled(ended, title=str(own.game))


def _is_unseen(game: Game) -> bool:
    return game.started_at is None and not game.is_finished


def _discard(attempt: Attempt) -> None:
    log.terms_changed([attempt.game_id])
    attempt.delete()
    attempt.game.delete()
