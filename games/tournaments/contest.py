from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext

from games.accounts.sockets import AccountSocket
from games.contests.rounds import RoundContest
from games.core.realtime.feeds import Source
from games.core.text import words
from games.play.models import Game
from games.play.modes import Place
from games.play.state import CLOSE
from games.tournaments import audit, feed, running
from games.tournaments.entries import Entries
from games.tournaments.models import (
    SECRET,
    TOURNAMENT,
    Pace,
    Result,
    Round,
    Tournament,
    moves_topic,
    tournament_id_in,
    tournament_topic,
)
from games.tournaments.scoring import place_of


class Tournaments(Entries, RoundContest):
    """Its key is a round's: the tournament's id, a dash and a number. Its feed's is the id."""

    name = TOURNAMENT
    model = Round
    live_rounds = Q(tournament__pace=Pace.LIVE)
    leave_with = CLOSE
    seats_computers = False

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

    async def source_for(self, socket: AccountSocket, key: str) -> Source:
        await feed.admit(socket, key)
        return Source(feed.edition_of, key, tournament_topic(key), 0.5, moves_topic(key))

    def score(self, round: Round) -> None:
        running.move_on(round)

    def is_over(self, key: str) -> bool:
        round = Round.with_key(key)
        return round is not None and round.finished_at is not None

    def audit(self, game: Game) -> Iterable[str]:
        return audit.differences(game)
