from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext

from games.accounts.models import User
from games.accounts.sockets import AccountSocket
from games.contests.contest import Contest
from games.core import words
from games.core.feeds import Feeds
from games.core.words import Text
from games.play.models import Game
from games.play.modes import Place
from games.tournaments import audit, careers, feed, members
from games.tournaments.models import (
    SECRET,
    TOURNAMENT,
    Result,
    Round,
    Tournament,
    tournament_id_in,
    tournament_topic,
)
from games.tournaments.scoring import place_of


class Tournaments(Contest):
    """Its key is a round's: the tournament's id, a dash and a number. Its feed's is the id.

    A game that finishes does nothing more: a chore sees when a round is over.
    """

    name = TOURNAMENT

    def deal_title(self, origin: Mapping[str, Any]) -> str:
        facts = {"day": words.day(date.fromisoformat(origin["day"])), "number": origin["round"]}
        return gettext("Tournament of %(day)s, round %(number)s") % facts

    def public_page(self, game: Game) -> str:
        return f"/tournaments/{tournament_id_in(game.contest)}"

    def own_places(self, games: Sequence[Game]) -> dict[str, Place]:
        return {each.game_id: place_of(each) for each in Result.objects.filter(game__in=games)}

    def places(self, games: Sequence[Game]) -> dict[str, Place]:
        """A place would tell an outsider how large a private club is."""
        secret = Tournament.objects.filter(SECRET, pk=OuterRef("round__tournament"))
        shown = Result.objects.filter(~Exists(secret), game__in=games)
        return {each.game_id: place_of(each) for each in shown}

    def topic(self, key: str) -> str:
        return tournament_topic(tournament_id_in(key))

    async def admit(self, socket: AccountSocket, key: str) -> str:
        await feed.admit(socket, key)
        return key

    def own_feeds(self) -> Feeds:
        return feed.feeds

    def recount(self, player_id: int) -> None:
        careers.recount(player_id)

    def is_over(self, key: str) -> bool:
        tournament_id, _, number = key.partition("-")
        over = Round.objects.filter(tournament=tournament_id, finished_at__isnull=False)
        return number.isdigit() and over.filter(number=number).exists()

    def audit(self, game: Game) -> Iterable[str]:
        return audit.differences(game)

    def export(self, player: User) -> dict[str, Any]:
        return careers.export(player)

    def withdraw(self, player: User) -> None:
        members.withdraw(player)

    def hand_over(self, guest: User, player: User) -> list[Text]:
        careers.hand_over(guest, player)
        return []
