"""Deadlines hold whether or not anyone is connected."""

import random
from collections import defaultdict

from django.db import transaction
from django.db.models import Exists, ForeignObjectRel, OuterRef
from django.utils import timezone

from games.accounts.models import AccountKind
from games.core.errors import OUTAGES
from games.core.jobs.conditions import NOW
from games.core.jobs.scheduler import chore, for_each
from games.play.models import Deal, Game
from games.play.practice import UNUSED_DEALS_LAST
from games.play.submitting import close_games
from games.play.writer import writer

_DELETED_AT_ONCE = 500
_CLOSED_AT_ONCE = 50


@chore(every=0.5, when=Exists(Game.objects.filter(finished_at=None, closes_at__lte=NOW)))
def close_overdue_games() -> None:
    overdue = Game.objects.filter(finished_at=None, closes_at__lte=timezone.now())
    # A computer may still have moves from before its deadline to make, so it closes its own game.
    overdue = overdue.exclude(player__kind=AccountKind.COMPUTER)
    contests = defaultdict(list)
    for game_id, *contest in overdue.values_list("pk", "mode", "contest"):
        contests[tuple(contest)].append(game_id)
    batches = [
        game_ids[start : start + _CLOSED_AT_ONCE]
        for game_ids in contests.values()
        for start in range(0, len(game_ids), _CLOSED_AT_ONCE)
    ]
    random.shuffle(batches)  # so that processes seldom try the same one
    failed = []
    for game_ids in batches:
        try:
            _close(game_ids)
        except OUTAGES:
            raise
        except Exception:
            failed += game_ids
    # One by one, a faulty game holds up no other, and is named in the log.
    for_each((Game(pk=game_id) for game_id in failed), lambda game: _close([game.pk]))


def _close(game_ids: list[str]) -> None:
    with writer.paused():
        close_games(game_ids, only_overdue=True)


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
    if found := list(unused.values_list("pk", flat=True)[:_DELETED_AT_ONCE]):
        with writer.paused(), transaction.atomic():
            locked = unused.filter(pk__in=found).select_for_update().values_list("pk", flat=True)
            Deal.objects.filter(pk__in=list(locked)).delete()
    return len(found) == _DELETED_AT_ONCE
