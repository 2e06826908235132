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
    with_own: bool


def table_source(period: str, query: QueryDict, pause: float) -> Source:
    table = Table(Period.parse(period), parse_among(query.get("players"), Among.ALL))
    offset = query.get("offset") or "0"
    if not (offset.isdecimal() and len(offset) < 10 and int(offset) % PAGE_SIZE == 0):
        raise NotFound(filled(_("An offset is a multiple of %(size)s."), size=PAGE_SIZE))
    watched = _Watched(table, int(offset), query.get("me") == "1")
    return Source(_read, watched, "", pause, busy_topic=period_topic(table.key))


def _read(watched: _Watched) -> Edition:
    table, offset, with_own = watched
    page = leaderboard(table.period, among=table.among, offset=offset)

    def own(readers: Collection[Reader]) -> dict[Reader, Message]:
        accounts = [reader for reader in readers if reader is not None]
        rows = own_rows(table, accounts, page.sealed) if accounts else {}
        others = [each for each in accounts if each not in rows]
        places = would_places(table, others) if others else {}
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
