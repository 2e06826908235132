"""Reading a table. No query here reads more than a page and one band of scores."""

from collections.abc import Iterable, Sequence
from datetime import date
from itertools import count
from typing import Any

from django.db.models import F, QuerySet, Sum

from games.accounts.models import User
from games.contests.ranking import page_ranks
from games.core.db.prepared import first, prepared
from games.daily.days import Period
from games.daily.models import Attempt, Challenge, Standing, Tally
from games.daily.places import places_by_id, would_place
from games.daily.schemas import Bar, Leaderboard, OwnRow, Row
from games.daily.scoring import WIN_BONUS, Figures, points_for
from games.daily.tables import Table, table_key
from games.engine.cards import DECK_SIZE
from games.play.kinds import Among, kind_of
from games.play.modes import Place

PAGE_SIZE = 25

_ORDER = ("-score", "moves", "ms", "id")
_MOST_BARS = 30
# It divides 104, so the winners have a bar to themselves.
_CARDS_PER_BAR = 4


def leaderboard(
    period: Period,
    viewer: User | None = None,
    *,
    among: Among = Among.ALL,
    offset: int = 0,
    limit: int = PAGE_SIZE,
) -> Leaderboard:
    table = Table(period, among)
    bars, score_sum = _histogram(table)
    total = sum(bar.players for bar in bars)
    sealed = is_sealed(period)
    rows = _page(table.key, bars, offset, limit)
    top = places_by_id([rows[0].pk]).get(rows[0].pk) if rows and offset else None
    ranks = page_ranks([rank_key(row) for row in rows], offset, top.rank if top else offset + 1)
    entries = [row_of(row, rank, period, sealed) for row, rank in zip(rows, ranks, strict=True)]
    me = own_rows(table, [viewer.pk], sealed).get(viewer.pk) if viewer else None
    if me:
        # The queries see different moments, and a finish may fall between them.
        total = max(total, me.rank)
    as_guest = would_places(table, [viewer.pk]) if viewer and me is None else {}
    return Leaderboard(
        period=period.key,
        kind=period.kind,
        players=among,
        first_day=None if period.kind == "all" else period.first,
        title=period.title,
        sealed=sealed,
        total=total,
        average=score_sum / total if total else 0,
        offset=offset,
        entries=entries,
        me=me,
        would_place=next(iter(as_guest.values()), None),
        histogram=bars,
    )


@prepared
def _if_sealed(day: date) -> QuerySet[Challenge, date]:
    sealed = Challenge.objects.filter(day=day, deal__sealed_at__isnull=False)
    return sealed.values_list("day", flat=True)


def is_sealed(period: Period) -> bool:
    return period.kind == "day" and bool(_if_sealed(period.first))


def rank_key(row: Standing) -> tuple[int, int, int]:
    return -row.score, row.moves, row.ms


@prepared
def _standings_of(player_ids: list[int], key: str) -> QuerySet[Standing, Any]:
    # Unordered: a sort would tempt the planner into a scan.
    return named(Standing.objects.filter(player__in=player_ids, period=key))


def own_rows(table: Table, player_ids: Iterable[int], sealed: bool) -> dict[int, OwnRow]:
    """By player, for those who are in the table."""
    standings = _standings_of(list(player_ids), table.key)
    places = places_by_id([standing.pk for standing in standings])
    rows = {}
    for standing in standings:
        if place := places.get(standing.pk):  # or else it has just been recounted
            place.final = sealed
            rows[standing.player_id] = OwnRow(
                **_facts(standing, place.rank, table.period, sealed),
                place=place,
                percentile=100 * (place.of - place.rank + 1) // place.of,
            )
    return rows


@prepared
def _posted_as_guests(day: date, player_ids: list[int]) -> QuerySet[Attempt]:
    attempts = Attempt.objects.filter(challenge=day, player__in=player_ids, as_guest=True)
    return attempts.filter(game__finished_at__isnull=False).select_related("game__deal")


def would_places(table: Table, player_ids: Iterable[int]) -> dict[int, Place]:
    """By player, for those whose result is a guest's."""
    if table.period.kind != "day" or table.among == Among.PROGRAMS:
        return {}
    attempts = _posted_as_guests(table.period.first, list(player_ids))
    return {each.player_id: place for each in attempts if (place := would_place(each))}


@prepared
def table_sizes(keys: set[str]) -> QuerySet[Tally, tuple[str, int]]:
    """Each key, with its number of players. One that never had any is left out."""
    return Tally.objects.filter(period__in=keys).values_list("period").annotate(Sum("players"))


def players_in(period: Period, among: Among = Among.ALL) -> int:
    return sum(size for _, size in table_sizes({table_key(period.key, among)}))


def named(standings: QuerySet[Standing]) -> QuerySet[Standing, Any]:
    """As named tuples, which cost a fraction of what models do."""
    fields = ("pk", "player_id", "player__username", "player__kind", *Figures._fields)
    return standings.values_list(*fields, named=True)


@prepared
def _best_score(key: str) -> QuerySet[Tally, int]:
    tallies = Tally.objects.filter(period=key, players__gt=0)
    return tallies.order_by("-score").values_list("score", flat=True)[:1]


@prepared
def _bands(key: str, *, width: int) -> QuerySet[Tally, Any]:
    return (
        Tally.objects.filter(period=key, players__gt=0)
        .values(band=F("score") / width)
        .annotate(scored=Sum(F("score") * F("players")), counted=Sum("players"))
        .values_list("band", "counted", "scored")
    )


def _histogram(table: Table) -> tuple[list[Bar], int]:
    """Equal bands from 0 up, and the sum of everyone's score."""
    if table.period.kind == "day":
        top, width = DECK_SIZE, _CARDS_PER_BAR
    else:
        top = first(_best_score(table.key)) or 0
        widths = (step * 10**power for power in count() for step in (1, 2, 5))
        width = next(width for width in widths if top // width < _MOST_BARS)
    bands = _bands(table.key, width=width)
    players = {band * width: counted for band, counted, _ in bands}
    top = max([top, *players])
    bars = [
        Bar(low=low, high=min(low + width - 1, top), players=players.get(low, 0))
        for low in range(0, top + 1, width)
    ]
    return bars, sum(scored for _, _, scored in bands)


def _page(key: str, bars: Sequence[Bar], offset: int, limit: int) -> list[Any]:
    below = None
    for bar in reversed(bars):
        if offset < max(bar.players, 1):
            break
        # A deep page skips whole bands by their counts, and not row by row.
        offset, below = offset - bar.players, bar.low
    return _rows(key, below, offset=offset, limit=limit)


@prepared
def _rows(key: str, below: int | None, *, offset: int, limit: int) -> QuerySet[Standing, Any]:
    rows = Standing.objects.filter(period=key)
    rows = rows if below is None else rows.filter(score__lt=below)
    ids = rows.order_by(*_ORDER).values("pk")[offset : offset + limit]
    return named(Standing.objects.filter(pk__in=ids).order_by(*_ORDER))


def row_of(row: Any, rank: int, period: Period, sealed: bool) -> Row:
    """Of a standing from `named`."""
    return Row(**_facts(row, rank, period, sealed))


def _facts(row: Any, rank: int, period: Period, sealed: bool) -> dict[str, Any]:
    is_day = period.kind == "day"
    return {
        "rank": rank,
        "player": row.player__username,
        "kind": kind_of(row.player__kind, row.by_program),
        "held": row.held,
        "cards_home": row.score if is_day else row.score - WIN_BONUS * row.wins,
        "moves": row.moves if is_day else None,
        "seconds": row.ms / 1000 if is_day else None,
        "points": points_for(row.score) if is_day else row.score,
        "days": row.days,
        "wins": row.wins,
        "game": row.game_id if sealed else None,
    }
