"""Reading a table. No query here reads more than a page and one band of scores."""

from collections.abc import Sequence
from datetime import date
from itertools import count
from typing import Any

from django.db.models import F, QuerySet, Sum

from games.accounts.models import User
from games.contests.ranking import page_ranks
from games.core.prepared import first, prepared
from games.daily.attempts import attempt_on
from games.daily.days import Period
from games.daily.models import Challenge, Standing, Tally
from games.daily.places import place_of, would_place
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
    top = place_of(rows[0]) if rows and offset else None
    ranks = page_ranks([rank_key(row) for row in rows], offset, top.rank if top else offset + 1)
    entries = [row_of(row, rank, period, sealed) for row, rank in zip(rows, ranks, strict=True)]
    me = None
    if viewer and (mine := standing_of(viewer, table)) and (place := place_of(mine)):
        place.final = sealed
        # The queries see different moments, and a finish may fall between them.
        total = max(total, place.rank)
        percentile = 100 * (total - place.rank + 1) // total
        me = OwnRow(
            **dict(row_of(mine, place.rank, period, sealed)), place=place, percentile=percentile
        )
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
        would_place=_would_place(viewer, table) if viewer and me is None else None,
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


def _would_place(viewer: User, table: Table) -> Place | None:
    if table.period.kind != "day" or table.among == Among.PROGRAMS:
        return None
    attempt = attempt_on(table.period.first, viewer)
    return would_place(attempt) if attempt else None


@prepared
def table_sizes(keys: set[str]) -> QuerySet[Tally, tuple[str, int]]:
    """Each key, with its number of players. One that never had any is left out."""
    return Tally.objects.filter(period__in=keys).values_list("period").annotate(Sum("players"))


def players_in(period: Period, among: Among = Among.ALL) -> int:
    return sum(size for _, size in table_sizes({table_key(period.key, among)}))


@prepared
def _standings_of(player: User, key: str) -> QuerySet[Standing]:
    # Unordered: a sort would tempt the planner into a scan.
    return named_standings().filter(player=player, period=key)


def standing_of(player: User, table: Table) -> Standing | None:
    return first(_standings_of(player, table.key))


def named_standings() -> QuerySet[Standing]:
    named = Standing.objects.select_related("player")
    return named.only("period", "player__username", "player__kind", *Figures._fields)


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


def _page(key: str, bars: Sequence[Bar], offset: int, limit: int) -> list[Standing]:
    below = None
    for bar in reversed(bars):
        if offset < max(bar.players, 1):
            break
        # A deep page skips whole bands by their counts, and not row by row.
        offset, below = offset - bar.players, bar.low
    return _rows(key, below, offset=offset, limit=limit)


@prepared
def _rows(key: str, below: int | None, *, offset: int, limit: int) -> QuerySet[Standing]:
    rows = Standing.objects.filter(period=key)
    rows = rows if below is None else rows.filter(score__lt=below)
    ids = rows.order_by(*_ORDER).values("pk")[offset : offset + limit]
    return named_standings().filter(pk__in=ids).order_by(*_ORDER)


def row_of(row: Standing, rank: int, period: Period, sealed: bool) -> Row:
    is_day = period.kind == "day"
    return Row(
        rank=rank,
        player=row.player.username,
        kind=kind_of(row.player.kind, row.by_program),
        held=row.held,
        cards_home=row.score if is_day else row.score - WIN_BONUS * row.wins,
        moves=row.moves if is_day else None,
        seconds=row.ms / 1000 if is_day else None,
        points=points_for(row.score) if is_day else row.score,
        days=row.days,
        wins=row.wins,
        game=row.game_id if sealed else None,
    )
