"""The one way to rank. Equal results share a rank, and the next rank is skipped: 1, 1, 3."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from django.db.models import OuterRef, Q

from games.play.modes import AgainstComputer, Criterion, Place


class Scored(Protocol):
    @property
    def cards_home(self) -> int: ...
    @property
    def score_moves(self) -> int: ...
    @property
    def score_ms(self) -> int: ...


def place_from_counts(
    order: Sequence[Criterion],
    ahead: Sequence[int],
    level: Sequence[int],
    of: int,
    final: bool = False,
) -> Place:
    """For each criterion in `order`, `level` counts the results that are still equal to this one
    after it, itself included, and `ahead` those that it has put in front."""
    before = [of, *level]
    behind = [before[index] - level[index] - ahead[index] for index in range(len(order))]
    parted = ahead if any(ahead) else behind
    deciding = [criterion for criterion, count in zip(order, parted, strict=True) if count > 0]
    rank = 1 + sum(ahead)
    return Place(
        rank=rank,
        # Counts that are read while results come in may disagree for a moment.
        of=max(of, rank),
        joint=level[-1] > 1,
        decided_by=deciding[-1] if deciding else None,
        final=final,
    )


def places_of(scores: Sequence[Scored], order: Sequence[Criterion], final: bool) -> list[Place]:
    keys = [sort_key(score, order) for score in scores]
    ahead: list[list[int]] = [[] for _ in keys]
    level: list[list[int]] = [[] for _ in keys]
    for depth in range(1, len(order) + 1):
        cut = [key[:depth] for key in keys]
        sizes = Counter(cut)
        for index, rank in enumerate(ranks_of(cut)):
            ahead[index].append(rank - 1 - sum(ahead[index]))
            level[index].append(sizes[cut[index]])
    return [
        place_from_counts(order, *counts, len(keys), final)
        for counts in zip(ahead, level, strict=True)
    ]


def against_computers(
    score: Scored, by_level: Mapping[int, Scored], order: Sequence[Criterion]
) -> list[AgainstComputer]:
    mine = sort_key(score, order)
    theirs = {level: sort_key(each, order) for level, each in by_level.items()}
    return [
        AgainstComputer(
            level=level, outcome="beaten" if mine < key else "tied" if mine == key else "lost"
        )
        for level, key in sorted(theirs.items())
    ]


def ranks_of(keys: Sequence[Any]) -> list[int]:
    """The lowest key is first."""
    ordered = sorted(keys)
    return [1 + bisect_left(ordered, key) for key in keys]


def place_among(
    ordered: Sequence[Any], key: Any, final: bool = False, *, added: bool = False
) -> Place:
    """Place one of some sorted keys, or one that would be `added` to them."""
    ahead = bisect_left(ordered, key)
    level = bisect_right(ordered, key) - ahead + added
    of = len(ordered) + added
    return Place(rank=ahead + 1, of=of, joint=level > 1, decided_by=None, final=final)


def page_ranks(keys: Sequence[Any], offset: int, first_rank: int) -> list[int]:
    """Rank a page of a sorted table. Its first row may tie with the page before."""
    return [first_rank if rank == 1 else offset + rank for rank in ranks_of(keys)]


def sort_key(score: Scored, order: Sequence[Criterion]) -> tuple[int, ...]:
    """The lowest is the best."""
    values = {"cards": -score.cards_home, "moves": score.score_moves, "time": score.score_ms}
    return tuple(values[criterion] for criterion in order)


def ahead_of_outer(order: Sequence[Criterion]) -> Q:
    """In a subquery, match the games that `sort_key` puts before the outer query's game."""
    fields = {"cards": "cards_home", "moves": "score_moves", "time": "score_ms"}
    ahead, level = Q(), Q()
    for criterion in order:
        field, better = fields[criterion], "gt" if criterion == "cards" else "lt"
        ahead |= level & Q((f"{field}__{better}", OuterRef(field)))
        level &= Q((field, OuterRef(field)))
    return ahead
