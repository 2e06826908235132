"""The daily challenge as a way to play, and the live feed of its tables."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from django.db import transaction
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.accounts.models import User
from games.accounts.sockets import AccountSocket
from games.contests.contest import Contest
from games.core.errors import NotFound
from games.core.http.json_pieces import batches
from games.core.realtime.feeds import Edition, Message, Reader, Source
from games.core.text import words
from games.core.text.words import Text, filled
from games.daily import attempts, audit, results, scoring
from games.daily.badges import Awards, suggestions_for
from games.daily.challenges import sealed_challenge_on
from games.daily.days import Period, parse_day
from games.daily.leaderboards import (
    LEADERS,
    PAGE_SIZE,
    club_tables,
    leaderboard,
    own_rows,
    would_places,
)
from games.daily.models import DAILY, Challenge
from games.daily.player_days import player_day
from games.daily.results import own_result
from games.daily.tables import ORDER, Table, read_entries
from games.play.kinds import Among, own_table, parse_among
from games.play.models import Deal, Game
from games.play.modes import Ending, Place


class Daily(Contest):
    """Its key is a day. That of a feed is any period."""

    name = DAILY
    order = ORDER
    feed_pause = 1
    reviewed_at_once = True

    def deal_title(self, origin: Mapping[str, Any]) -> str:
        return gettext("Daily, %(day)s") % {"day": words.day(date.fromisoformat(origin["day"]))}

    def sealed_deal(self, key: str) -> Deal:
        return sealed_challenge_on(parse_day(key)).deal

    def public_page(self, game: Game) -> str:
        """Until the day is sealed, its table's address opens the reader's own attempt."""
        return game.page if game.is_sealed else f"/daily/{game.contest}"

    def places(self, games: Sequence[Game]) -> dict[str, Place]:
        return results.places_of(games)

    def own_places(self, games: Sequence[Game]) -> dict[str, Place]:
        return results.places_of(games, own=True)

    def ending(self, game: Game) -> Ending:
        player, day = game.player, player_day(date.fromisoformat(game.contest), game.player)
        table = Table(Period.around(day.challenge.day), own_table(game.by_program))
        board = leaderboard(table.period, player, among=table.among, limit=0, day=day)
        result, streak = own_result(day, board), day.streak
        assert streak is not None
        facts = {
            "leaderboard": board.model_dump(mode="json"),
            "clubs": club_tables([player.pk], table.period, board.sealed, limit=0)[player.pk],
            "streak": streak.model_dump(),
            "make_up": streak.make_up and streak.make_up.model_dump(mode="json"),
            "computers": [each.model_dump() for each in day.computers or ()],
            "suggestions": suggestions_for(player).model_dump(mode="json"),
        }
        return Ending(result.place if result else None, facts, own_row_source(table))

    def lock_for(self, games: Sequence[Game]) -> None:
        User.objects.lock(*{game.player_id for game in games})

    def all_finished(self, games: Sequence[Game]) -> None:
        days = {date.fromisoformat(game.contest) for game in games}
        scoring.recount_all({game.player_id for game in games}, days)

    @transaction.atomic
    def recount(self, player_id: int) -> None:
        attempts.admit_attempts(player_id)
        scoring.recount(player_id)

    def hand_over(self, guest: User, account: User) -> list[Text]:
        notes = [*attempts.settle_shared_days(guest, account), *super().hand_over(guest, account)]
        guest.daily_attempts.filter(game__player=account).update(player=account)
        self.recount(account.pk)
        return notes

    def topic(self, key: str) -> str:
        return scoring.period_topic(key)

    async def source_for(self, socket: AccountSocket, key: str) -> Source:
        query = QueryDict(socket.scope["query_string"].decode("latin-1"))
        return table_source(key, query)

    def is_over(self, key: str) -> bool:
        return Challenge.objects.get(day=key).closes_at <= timezone.now() and super().is_over(key)

    def audit(self, game: Game) -> Iterable[str]:
        return audit.differences(game)

    def export(self, player: User) -> dict[str, Any]:
        made = player.daily_attempts.select_related("game__deal").order_by("challenge")
        found = (each for some in batches(made) for each in results.results_of(some, own=True))
        return {
            "badges": Awards(player).badges.model_dump(),
            "dailies": (each.model_dump() for each in found),
        }

    def recent_public(self, limit: int) -> list[str]:
        sealed = Challenge.objects.filter(deal__sealed_at__isnull=False).order_by("-day")
        return [challenge.key for challenge in sealed[:limit]]


class _Watched(NamedTuple):
    table: Table
    offset: int
    limit: int
    with_own: bool


def table_source(period: str, query: QueryDict) -> Source:
    """A watcher can be sent their own row with the table, so that none has to ask for it."""
    table = Table(Period.parse(period), parse_among(query.get("players"), Among.ALL))
    offset = query.get("offset") or "0"
    if not (offset.isdecimal() and len(offset) < 10 and int(offset) % PAGE_SIZE == 0):
        raise NotFound(filled(_("An offset is a multiple of %(size)s."), size=PAGE_SIZE))
    return _source(_Watched(table, int(offset), PAGE_SIZE, query.get("me") == "1"))


def own_row_source(table: Table) -> Source:
    """A finished game's socket follows its table's figures and its player's row, but no others."""
    return _source(_Watched(table, 0, 0, True))


def _source(watched: _Watched) -> Source:
    topic = scoring.period_topic(watched.table.key)
    return Source(_read, watched, "", Daily.feed_pause, busy_topic=topic)


def _read(watched: _Watched) -> Edition:
    table, offset, limit, with_own = watched
    page = leaderboard(table.period, among=table.among, offset=offset, limit=limit)

    def own(readers: Collection[Reader]) -> dict[Reader, Message]:
        accounts = [reader for reader in readers if reader is not None]
        rows = own_rows(read_entries([table.key], accounts), table.period, page.sealed)
        places = would_places(table, [each for each in accounts if each not in rows])
        clubs = club_tables(accounts, table.period, page.sealed, min(limit, LEADERS))
        return {
            each: {
                "me": rows[each].model_dump() if each in rows else None,
                "would_place": places[each].model_dump() if each in places else None,
                "clubs": clubs[each] if each else [],
            }
            for each in readers
        }

    shared = {"type": "leaderboard", **page.model_dump(exclude={"me", "would_place"})}
    if with_own:
        return Edition([shared], own, is_joined=True)
    return Edition([{**shared, "would_place": None}])
