"""Deadlines hold whether or not anyone is connected."""

import logging
import random
import time

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, ForeignObjectRel, OuterRef, Q, QuerySet
from django.utils import timezone

from games.accounts.models import AccountKind
from games.core.background import chore, for_each
from games.core.conditions import NOW
from games.core.errors import OUTAGES
from games.play.models import Deal, Game
from games.play.modes import mode_named
from games.play.practice import UNUSED_DEALS_LAST
from games.play.state import CLOSE
from games.play.submitting import close_games, end_game
from games.play.writer import writer

logger = logging.getLogger(__name__)

_ONE_BY_ONE = 500
_TOGETHER = 50
_TURN_SECONDS = 0.5

_awkward: set[str] = set()
"""Games from a batch that failed. Closed one by one, a faulty one holds up no other."""


@chore(every=0.5, when=Exists(Game.objects.filter(finished_at=None, closes_at__lte=NOW)))
def close_overdue_games() -> bool:
    """True if it has left some, so that the other chores get their turn."""
    overdue = Game.objects.filter(finished_at=None, closes_at__lte=timezone.now())
    # A computer may still have moves from before its deadline to make, so it closes its own game.
    overdue = overdue.exclude(player__kind=AccountKind.COMPUTER)
    modes = [name for name in settings.CONTESTS if mode_named(name).closes_together]
    has_more, until = True, time.monotonic() + _TURN_SECONDS
    while has_more and time.monotonic() < until:
        has_more = _close_a_batch(overdue.filter(mode__in=modes).exclude(pk__in=_awkward))
    others = overdue.filter(~Q(mode__in=modes) | Q(pk__in=_awkward))
    latest = list(others.only("pk").order_by("-closes_at")[:_ONE_BY_ONE])
    _awkward.intersection_update(game.pk for game in latest)
    random.shuffle(latest)  # so that processes seldom try the same one
    for_each(latest, lambda game: end_game(game.pk, CLOSE))
    return has_more


def _close_a_batch(games: QuerySet[Game]) -> bool:
    """Those that no other process is closing. False if there were too few to fill it."""
    free = games.select_for_update(of=["self"], no_key=True, skip_locked=True)
    game_ids: list[str] = []
    try:
        with writer.paused(), transaction.atomic():
            if game_ids := list(free.values_list("pk", flat=True)[:_TOGETHER]):
                close_games(game_ids)
    except OUTAGES:
        raise
    except Exception as error:
        logger.debug("A batch of overdue games will be closed one by one: %r", error)
        _awkward.update(game_ids)
    return len(game_ids) == _TOGETHER


@chore(every=3600)
def delete_unused_deals() -> bool:
    """Numbered ones, which can be made again. True if there may be more."""
    old = Deal.objects.filter(seed="", created_at__lt=timezone.now() - UNUSED_DEALS_LAST)
    unused = old.filter(in_pool=False)
    # Puzzles use them too, and this app cannot import theirs.
    for relation in Deal._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel):
            users = relation.field.model._default_manager.all()
            unused = unused.exclude(Exists(users.filter(**{relation.field.name: OuterRef("pk")})))
    # Look first: on SQLite even an empty delete takes the write lock from the players' moves.
    if found := list(unused.values_list("pk", flat=True)[:_ONE_BY_ONE]):
        with writer.paused(), transaction.atomic():
            locked = unused.filter(pk__in=found).select_for_update().values_list("pk", flat=True)
            Deal.objects.filter(pk__in=list(locked)).delete()
    return len(found) == _ONE_BY_ONE
