"""The people's table narrowed to a group, such as a club, that is small enough to read whole."""

from collections.abc import Iterable

from pydantic import BaseModel, Field

from games.accounts.models import User
from games.contests.ranking import ranks_of
from games.daily.days import Period, PeriodKind
from games.daily.leaderboards import is_sealed, row_of
from games.daily.models import Standing
from games.daily.places import STORED, Entry
from games.daily.schemas import Row
from games.daily.tables import Table
from games.play.kinds import Among


class GroupTable(BaseModel):
    period: str
    kind: PeriodKind
    title: str
    sealed: bool
    total: int
    offset: int
    entries: list[Row] = Field(description="Ranked among themselves.")
    me: Row | None


def group_table(
    player_ids: Iterable[int], period: Period, viewer: User | None, offset: int, limit: int
) -> GroupTable:
    found = Standing.objects.filter(period=Table(period, Among.PEOPLE).key, player__in=player_ids)
    entries = (
        Entry(*row) for row in found.values_list(*STORED, "player__username", "player__kind")
    )
    # Sorted here, or the planner would walk the whole site's table in its order.
    standings = sorted(entries, key=lambda each: (each.rank_key, each.id))
    ranks, sealed = ranks_of([each.rank_key for each in standings]), is_sealed(period)
    rows = {
        each.player_id: row_of(each, rank, period, sealed)
        for each, rank in zip(standings, ranks, strict=True)
    }
    return GroupTable(
        period=period.key,
        kind=period.kind,
        title=period.title,
        sealed=sealed,
        total=len(rows),
        offset=offset,
        entries=list(rows.values())[offset : offset + limit],
        me=rows.get(viewer.pk) if viewer else None,
    )
