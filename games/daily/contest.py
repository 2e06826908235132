from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any

from django.db import transaction
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext

from games.accounts.models import User
from games.accounts.sockets import AccountSocket
from games.contests.contest import Contest
from games.core.http.json_pieces import batches
from games.core.realtime.feeds import Source
from games.core.text import words
from games.core.text.words import Text
from games.daily import audit, guests, results, scoring
from games.daily.badges import Awards
from games.daily.days import closing_of
from games.daily.feed import own_row_source, table_source
from games.daily.leaderboards import spread_of, table_page
from games.daily.models import DAILY, Challenge
from games.daily.places import ORDER, would_place
from games.daily.player_days import player_day
from games.daily.suggestions import suggestions_for
from games.daily.summaries import own_result
from games.daily.tables import Table, table_of
from games.play.models import Game
from games.play.modes import Place
from games.play.results import Ending


class Daily(Contest):
    """Its key is a day. That of a feed is any period."""

    name = DAILY
    order = ORDER
    feed_pause = 1

    def deal_title(self, origin: Mapping[str, Any]) -> str:
        return gettext("Daily, %(day)s") % {"day": words.day(date.fromisoformat(origin["day"]))}

    def public_page(self, game: Game) -> str:
        """Until the day is sealed, its table's address opens the reader's own attempt."""
        return game.page if game.is_sealed else f"/daily/{game.contest}"

    def places(self, games: Sequence[Game]) -> dict[str, Place]:
        return results.places_of(games)

    def own_places(self, games: Sequence[Game]) -> dict[str, Place]:
        return results.places_of(games, own=True)

    def ending(self, game: Game) -> Ending:
        player, day = game.player, player_day(date.fromisoformat(game.contest), game.player)
        table = Table.parse(table_of(game))
        board = table_page(table, day.challenge.is_sealed, spread_of(table), player, 0, 0)
        if day.attempt:
            board.would_place = would_place(day.attempt)
        result = own_result(day, board)
        facts = {
            "leaderboard": board.model_dump(mode="json"),
            "computers": [each.model_dump() for each in day.computers or ()],
            "suggestions": suggestions_for(player).model_dump(mode="json"),
        }
        return Ending(
            result.place if result else None, facts, own_row_source(table, self.feed_pause)
        )

    def lock_for(self, games: Sequence[Game]) -> None:
        User.objects.lock(*{game.player_id for game in games})

    def all_finished(self, games: Sequence[Game]) -> None:
        days = {date.fromisoformat(game.contest) for game in games}
        scoring.recount_all({game.player_id for game in games}, days)

    @transaction.atomic
    def recount(self, player_id: int) -> None:
        guests.admit_attempts(player_id)
        scoring.recount(player_id)

    def hand_over(self, guest: User, account: User) -> list[Text]:
        notes = [*guests.settle_shared_days(guest, account), *super().hand_over(guest, account)]
        guest.daily_attempts.filter(game__player=account).update(player=account)
        self.recount(account.pk)
        return notes

    def topic(self, key: str) -> str:
        return scoring.period_topic(key)

    async def source_for(self, socket: AccountSocket, key: str) -> Source:
        query = QueryDict(socket.scope["query_string"].decode("latin-1"))
        return table_source(key, query, self.feed_pause)

    def is_over(self, key: str) -> bool:
        return closing_of(date.fromisoformat(key)) <= timezone.now() and super().is_over(key)

    def audit(self, game: Game) -> Iterable[str]:
        return audit.differences(game)

    def export(self, player: User) -> dict[str, Any]:
        attempts = player.daily_attempts.select_related("game__deal").order_by("challenge")
        found = (each for some in batches(attempts) for each in results.results_of(some, own=True))
        return {
            "badges": Awards(player).badges.model_dump(),
            "dailies": (each.model_dump() for each in found),
        }

    def recent_public(self, limit: int) -> list[str]:
        sealed = Challenge.objects.filter(deal__sealed_at__isnull=False).order_by("-day")
        return [challenge.key for challenge in sealed[:limit]]
