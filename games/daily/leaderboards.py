"""Reading a table. No query reads more than a page and a band of scores."""

from collections.abc import Collection, Sequence
from itertools import count
from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.db.models import F, Max, QuerySet, Sum
from django.utils.module_loading import import_string

from games.accounts.models import User
from games.contests.ranking import page_ranks
from games.core.db.prepared import prepared
from games.daily.days import Period
from games.daily.models import Attempt, Challenge, Tally
from games.daily.player_days import PlayerDay
from games.daily.schemas import Bar, Leaderboard, OwnRow, Row
from games.daily.scoring import WIN_BONUS, points_for
from games.daily.tables import Entry, Page, Table, read_entries, table_key, would_place
from games.engine.cards import DECK_SIZE
from games.play.kinds import Among, kind_of
from games.play.modes import Place

PAGE_SIZE = 25
LEADERS = 10
"""A day's page shows this many rows, until the reader asks for all."""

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
    page: str | None = None,
    day: PlayerDay | None = None,
) -> Leaderboard:
    """A `page` from an address takes the place of `offset`. The viewer's `day` saves queries."""
    table = Table(period, among)
    sealed = day.challenge.is_sealed if day else is_sealed(period)
    bars, total, average, programs = _spread_of(table)
    if page:
        offset = (Paginator(range(total), limit).get_page(page).number - 1) * limit
    entries, me = _rows_on(table, sealed, _page(table.key, bars, offset, limit), viewer, offset)
    as_guest = None
    if day:
        as_guest = would_place(day.attempt) if day.attempt and table.places_guests else None
    elif viewer and me is None:
        as_guest = would_places(table, [viewer.pk]).get(viewer.pk)
    return Leaderboard(
        period=period.key,
        kind=period.kind,
        players=table.among,
        first_day=None if period.kind == "all" else period.first,
        title=period.title,
        sealed=sealed,
        # The queries see different moments, and a finish may fall between them.
        total=max(total, me.rank if me else 0),
        average=average,
        offset=offset,
        entries=entries,
        me=me,
        would_place=as_guest,
        histogram=bars,
        programs=programs,
    )


def _rows_on(
    table: Table, sealed: bool, page: Page, viewer: User | None, offset: int
) -> tuple[list[Row], OwnRow | None]:
    """Give the rows of a page that is `offset` rows down its table, and the viewer's own."""
    found = read_entries([table.key], [viewer.pk] if viewer else [], page)
    listed = sorted((each for each in found if not each.place), key=lambda e: (e.rank_key, e.id))
    # A later page's first row may tie with the page before.
    top = read_entries([table.key], [listed[0].player_id]) if listed and offset else []
    first_rank = top[0].place.rank if top and top[0].place else offset + 1
    ranks = page_ranks([each.rank_key for each in listed], offset, first_rank)
    rows = [row_of(*each, table.period, sealed) for each in zip(listed, ranks, strict=True)]
    return rows, next(iter(own_rows(found, table.period, sealed).values()), None)


def is_sealed(period: Period) -> bool:
    if period.kind != "day":
        return False
    return Challenge.objects.filter(day=period.first, deal__sealed_at__isnull=False).exists()


def own_rows(entries: Sequence[Entry], period: Period, sealed: bool) -> dict[int, OwnRow]:
    """Give them by player, for the entries that have a place."""
    rows = {}
    for entry in entries:
        if place := entry.place:
            place.final = sealed
            row = row_of(entry, place.rank, period, sealed)
            percentile = 100 * (place.of - place.rank + 1) // place.of
            rows[entry.player_id] = OwnRow(**vars(row), place=place, percentile=percentile)
    return rows


def would_places(table: Table, player_ids: Collection[int]) -> dict[int, Place]:
    """Give them by player, for those whose result is a guest's."""
    if not (player_ids and table.places_guests):
        return {}
    attempts = Attempt.objects.filter(
        challenge=table.period.first, player__in=player_ids, as_guest=True
    ).select_related("game__deal")
    return {each.player_id: place for each in attempts if (place := would_place(each))}


def club_tables(
    player_ids: Collection[int], period: Period, sealed: bool, limit: int = LEADERS
) -> dict[int, list[dict[str, Any]]]:
    """Give each player's, as the clubs work them out."""
    tables_for = import_string(settings.CLUB_TABLES)
    return tables_for(player_ids, period, sealed, limit) if player_ids else {}


def table_sizes(keys: Collection[str]) -> dict[str, int]:
    """Count the players in each table. One that never had any is left out."""
    sizes = Tally.objects.filter(period__in=keys).values_list("period").annotate(Sum("players"))
    return dict(sizes)


@prepared
def _bands(keys: list[str], *, width: int) -> QuerySet[Tally, Any]:
    return (
        Tally.objects.filter(period__in=keys, players__gt=0)
        .values("period", band=F("score") / width)
        .annotate(scored=Sum(F("score") * F("players")), counted=Sum("players"))
        .values_list("period", "band", "counted", "scored")
    )


def _spread_of(table: Table) -> tuple[list[Bar], int, float, int]:
    """Give equal bands of scores from 0 up, the players, their average, and the programs."""
    if table.period.kind == "day":
        top, width = DECK_SIZE, _CARDS_PER_BAR
    else:
        tallies = Tally.objects.filter(period=table.key, players__gt=0)
        top = tallies.aggregate(top=Max("score", default=0))["top"]
        widths = (step * 10**power for power in count() for step in (1, 2, 5))
        width = next(width for width in widths if top // width < _MOST_BARS)
    of_programs = table_key(table.period.key, Among.PROGRAMS)
    found = _bands([table.key, of_programs], width=width)
    programs = sum(counted for key, _, counted, _ in found if key == of_programs)
    bands = [figures for key, *figures in found if key == table.key]
    players = {band * width: counted for band, counted, _ in bands}
    top, total = max([top, *players]), sum(players.values())
    bars = [
        Bar(low=low, high=min(low + width - 1, top), players=players.get(low, 0))
        for low in range(0, top + 1, width)
    ]
    return bars, total, sum(scored for _, _, scored in bands) / total if total else 0, programs


def _page(key: str, bars: Sequence[Bar], offset: int, limit: int) -> Page:
    page = Page(key, offset, limit)
    for bar in reversed(bars):
        if page.offset < max(bar.players, 1):
            break
        # A deep page skips whole bands by their counts, and not row by row.
        page = Page(key, page.offset - bar.players, limit, below=bar.low)
    return page


def row_of(entry: Entry, rank: int, period: Period, sealed: bool) -> Row:
    is_day = period.kind == "day"
    return Row(
        rank=rank,
        player=entry.name,
        kind=kind_of(entry.kind, entry.by_program),
        held=entry.held,
        cards_home=entry.score if is_day else entry.score - WIN_BONUS * entry.wins,
        moves=entry.moves if is_day else None,
        seconds=entry.ms / 1000 if is_day else None,
        points=points_for(entry.score) if is_day else entry.score,
        days=entry.days,
        wins=entry.wins,
        game=entry.game_id if sealed else None,
    )
