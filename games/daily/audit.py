"""Checking attempts, standings and tallies against the games that they come from."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import Exists, OuterRef, Q

from games.accounts.models import AccountKind, User
from games.daily.days import periods_of
from games.daily.models import Attempt, Standing
from games.daily.scoring import counts_are_right, earned, stored
from games.daily.tables import Table, tables_of
from games.play.models import Game

_WRONGLY_MARKED = Q(as_guest=False, player__kind=AccountKind.GUEST) | Q(
    as_guest=True, player__kind=AccountKind.PERSON, challenge__deal__sealed_at=None
)


def differences(game: Game) -> Iterator[str]:
    attempt = Attempt.objects.select_related("challenge__deal").filter(game=game).first()
    if attempt is None:
        yield "it is a daily game, but no day's attempt"
        return
    challenge = attempt.challenge
    terms = (attempt.player_id, challenge.deal_id, challenge.closes_at, challenge.key)
    if (game.player_id, game.deal_id, game.closes_at, game.contest) != terms:
        yield f"its player, deal or terms are not those of its attempt on {challenge}"
    if challenge.fingerprint != challenge.deal.fingerprint:
        yield f"its seed does not match the fingerprint published on {challenge}"
    if Attempt.objects.filter(_WRONGLY_MARKED, pk=attempt.pk).exists():
        yield "whether it counts as a guest's does not fit its player"
    tables = [table for period in periods_of(challenge.day) for table in tables_of(period)]
    asked = [attempt.player_id], {table.key for table in tables}
    shown, due = stored(*asked), earned(*asked)
    if shown != due:
        # A result may have come in between the two. The lock makes moves wait, so it comes second.
        with transaction.atomic():
            User.objects.lock(attempt.player_id)
            shown, due = stored(*asked), earned(*asked)
    for table in tables:
        if shown.get((attempt.player_id, table.key)) != due.get((attempt.player_id, table.key)):
            yield f"its player's row in the table {table.key} differs from their results"
    # A whole table is too long to read for every game, so one game a day answers for it.
    if challenge.attempts.order_by("player_id").first() == attempt:
        for table in tables:
            yield from _in_the_table(table)


def _in_the_table(table: Table) -> Iterator[str]:
    period = table.period
    if not counts_are_right(table.key):
        yield f"the counts behind the ranks of the table {table.key} differ from its rows"
    played = Attempt.objects.filter(
        player=OuterRef("player"), challenge__gte=period.first, challenge__lte=period.last
    )
    if Standing.objects.filter(~Exists(played), period=table.key).exists():
        yield f"the table {table.key} lists a player who made no attempt"
