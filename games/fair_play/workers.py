"""The worker's look at a finished game. All that it can do is put it in the queue for staff."""

import random
import statistics
from collections.abc import Iterator, Sequence

from django.db import transaction

from games.core.jobs.queues import Queue
from games.core.jobs.workers import register
from games.fair_play import pace, weighing
from games.fair_play.browsers import games_sharing_a_browser
from games.fair_play.evidence import Code, Evidence
from games.fair_play.finishing import turns_in
from games.fair_play.models import Check, Flag
from games.fair_play.turns import Turn
from games.fair_play.weighing import Counts, choices_repeated, real_choices
from games.play.models import Game, Status

_MOST_OTHER_GAMES = 40
_LONGEST_ODDS = 1_000_000


@register
class Checks(Queue[Check]):
    name, thread, poll_seconds = "checks", "reviews", 5
    jobs = Check.objects.order_by("due_at")

    def run(self, check: Check) -> None:
        game = Game.objects.select_related("deal").get(pk=check.game_id)
        turns = turns_in(game)
        counts = weighing.count(turns, random.Random(game.pk))
        found = [
            *_pace(turns, won=game.status == Status.WON),
            *_added_up([counts, *_earlier_counts(check, game)]),
            *_same_line(game, turns),
        ]
        with transaction.atomic():
            # It is not ours if another worker has taken over, or the account has been deleted.
            is_ours = check.finish(
                choices=counts.choices, agreed=counts.agreed, rows=counts.rows, luck=counts.luck
            )
            if is_ours and found:
                flag = Flag.objects.get_or_create(game=game)[0]
                still_open = Flag.objects.filter(pk=flag.pk, settled_at=None)
                still_open.update(evidence=[*flag.evidence, *found])


def _earlier_counts(check: Check, game: Game) -> list[Counts]:
    """Latest first, back to the last game that staff have settled: they have weighed the rest."""
    earlier = Check.objects.filter(game__player=game.player_id, pk__lt=check.pk, choices__gt=0)
    if settled := earlier.filter(game__flag__settled_at__isnull=False).order_by("pk").last():
        earlier = earlier.filter(pk__gt=settled.pk)
    rows = earlier.order_by("-pk").values_list("choices", "agreed", "rows", "luck")
    return [Counts(*row) for row in rows[: weighing.GAMES_ADDED_UP - 1]]


def _pace(turns: Sequence[Turn], won: bool) -> Iterator[Evidence]:
    stretch = pace.faster_than(pace.FAST, turns)
    if stretch and not pace.machine_paced(turns, won):
        yield {"code": Code.FAST_PACE, **stretch._asdict()}


def _added_up(latest_first: Sequence[Counts]) -> Iterator[Evidence]:
    if total := weighing.follows_hints(latest_first):
        numbers = {"agreed": total.agreed, "choices": total.choices}
        yield {"code": Code.HINTS, **numbers, "games": total.games}
    if total := weighing.foresees(latest_first):
        by_luck = max(statistics.NormalDist().cdf(-total.foresight), 1 / _LONGEST_ODDS)
        numbers = {"rows": total.rows, "one_in": int(float(f"{1 / by_luck:.1g}"))}
        yield {"code": Code.FORESIGHT, **numbers, "games": total.games}


def _same_line(game: Game, turns: Sequence[Turn]) -> Iterator[Evidence]:
    choices = real_choices(turns)
    others = games_sharing_a_browser(game).select_related("deal")
    repeats = [
        (choices_repeated(choices, turns_in(other)), other.pk)
        for other in others.order_by("created_at")[:_MOST_OTHER_GAMES]
    ]
    moves, earlier = max(repeats, default=(0, ""))
    if moves >= weighing.SAME_CHOICES:
        yield {"code": Code.SAME_LINE, "moves": moves, "earlier": earlier}
