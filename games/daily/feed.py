"""A table's live feed. A watcher can be sent their own row with it, so that none has to ask."""

from collections.abc import Collection
from typing import NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.core.errors import NotFound
from games.core.realtime.feeds import Edition, Message, Reader, Source
from games.core.text.words import filled
from games.daily.days import Period
from games.daily.leaderboards import PAGE_SIZE, leaderboard, own_rows, would_places
from games.daily.scoring import period_topic
from games.daily.tables import Table
from games.play.kinds import Among, parse_among


class _Watched(NamedTuple):
    table: Table
    offset: int
    limit: int
    with_own: bool


def table_source(period: str, query: QueryDict, pause: float) -> Source:
    table = Table(Period.parse(period), parse_among(query.get("players"), Among.ALL))
    offset = query.get("offset") or "0"
    if not (offset.isdecimal() and len(offset) < 10 and int(offset) % PAGE_SIZE == 0):
        raise NotFound(filled(_("An offset is a multiple of %(size)s."), size=PAGE_SIZE))
    return _source(_Watched(table, int(offset), PAGE_SIZE, query.get("me") == "1"), pause)


def own_row_source(table: Table, pause: float) -> Source:
    """A finished game's socket follows its table's figures and its player's row, but no others."""
    return _source(_Watched(table, 0, 0, True), pause)


def _source(watched: _Watched, pause: float) -> Source:
    return Source(_read, watched, "", pause, busy_topic=period_topic(watched.table.key))


def _read(watched: _Watched) -> Edition:
    table, offset, limit, with_own = watched
    page = leaderboard(table.period, among=table.among, offset=offset, limit=limit)

    def own(readers: Collection[Reader]) -> dict[Reader, Message]:
        accounts = [reader for reader in readers if reader is not None]
        rows = own_rows(table, accounts, page.sealed)
        places = would_places(table, [each for each in accounts if each not in rows])
        return {
            each: {
                "me": rows[each].model_dump() if each in rows else None,
                "would_place": places[each].model_dump() if each in places else None,
            }
            for each in readers
        }

    shared = {"type": "leaderboard", **page.model_dump(exclude={"me", "would_place"})}
    if with_own:
        return Edition([shared], own, is_joined=True)
    return Edition([{**shared, "would_place": None}])
