"""A way to play. Features meet through this class, and never through each other's tables.

One instance stands for all the contests of a mode, and a `key` says which: a day, or a race's id.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from games.accounts.models import User
from games.accounts.player_data import PlayerData, lock_players
from games.accounts.quotas import A_GAME, Asker
from games.accounts.sockets import AccountSocket
from games.contests.standings import Scoreboard, Standing
from games.core.errors import NotFound
from games.core.realtime.feeds import Edition, Message, Source
from games.core.realtime.hub import hub
from games.core.text.words import Text
from games.play import log
from games.play.models import Clock, Game, UndoPolicy
from games.play.modes import Criterion, Mode, Place, mode_named
from games.play.state import RESIGN
from games.play.submitting import end_game

RANKED: Mapping[str, Any] = {
    "ranked": True,
    "coach_allowed": False,
    "undo_policy": UndoPolicy.SINCE_REVEAL,
    "clock": Clock.REAL,
}


class Contest(Mode, PlayerData):
    turn = 1
    terms = RANKED
    order: Sequence[Criterion] = ("cards", "time")
    feed_pause = 0.3
    """The least time between two messages of its standings feed, in seconds."""

    def enter(self, player: User, key: str, **fields: Any) -> Game:
        """Make a new game in one contest, on this mode's terms."""
        prefix = fields.get("prefix", "")
        Asker.now().store(A_GAME, text=prefix, in_contest=self.terms["ranked"])
        return Game.objects.create(
            player=player, mode=self.name, contest=key, **{**self.terms, **fields}
        )

    def games(self, *keys: str) -> QuerySet[Game]:
        return Game.objects.filter(mode=self.name, contest__in=keys)

    def standings(self, key: str) -> list[Standing]:
        return Scoreboard(self.games(key).select_related("player", "deal"), self.order).standings()

    def places(self, games: Sequence[Game]) -> dict[str, Place]:
        """Place games within their contests. A mode too large to read whole overrides this."""
        keys = {game.contest for game in games if game.is_open}
        rivals = self.games(*keys).select_related("player", "deal").order_by("contest")
        return {
            row.game: row.place
            for _, field in groupby(rivals, lambda game: game.contest)
            for row in Scoreboard(field, self.order).standings()
            if row.place and row.game
        }

    def topic(self, key: str) -> str:
        """Whatever changes a contest's standings sends a notice here."""
        return f"{self.name}:{key}"

    async def source_for(self, socket: AccountSocket, key: str) -> Source:
        """Choose what a socket follows for the standings, or raise NotFound to refuse it."""
        return Source(self.feed, key, self.topic(key), self.feed_pause)

    def feed(self, key: str) -> Message | Edition:
        """Read the message of its standings feed, which anyone with the key may read."""
        raise NotFound(_("There are no standings at this address."), code="no_standings")

    def recount(self, player_id: int) -> None:
        """This is also called when one of the player's results is struck or held."""

    def is_over(self, key: str) -> bool:
        """Say whether nobody can move in it any more."""
        return not self.games(key).filter(finished_at=None).exists()

    def audit(self, game: Game) -> Iterable[str]:
        """List what differs in its own copy of a game's result, as sentences."""
        return ()

    def hand_over(self, guest: User, account: User) -> list[Text]:
        """Nobody gets two ranked games in one contest: the guest's stays behind."""
        entered = account.games.filter(mode=self.name, ranked=True).values("contest")
        give_games(guest.games.filter(mode=self.name).exclude(contest__in=entered), account)
        return []

    def erase(self, player: User) -> None:
        """Ranked games stay, as others' places rest on them. Those in play resign."""
        in_play = player.games.filter(mode=self.name, ranked=True, finished_at=None)
        for game_id in in_play.values_list("pk", flat=True):
            end_game(game_id, RESIGN)

    def recent_public(self, limit: int) -> Iterable[str]:
        """List the keys of the latest sealed contests that anyone may find.

        A queryset of them costs no query of its own.
        """
        return []


def give_games(games: QuerySet[Game], player: User) -> None:
    log.terms_changed(games.filter(finished_at=None).values_list("pk", flat=True))
    for topic in games.exclude(topic="").values_list("topic", flat=True):
        hub.publish_on_commit(topic)
    games.update(player=player)


def all_contests() -> list[Contest]:
    return [contest_named(name) for name in settings.CONTESTS]


def contest_named(name: str) -> Contest:
    mode = mode_named(name) if name in settings.CONTESTS else None
    if not isinstance(mode, Contest):
        raise NotFound(_("There is no such way to play."))
    return mode


def set_struck(game: Game, struck: bool) -> None:
    _mark(game, "struck", struck)


def set_held(game: Game, held: bool) -> None:
    """Keep a result off the people's tables, or let it back."""
    _mark(game, "held", held)


@transaction.atomic
def _mark(game: Game, field: str, value: bool) -> None:
    lock_players(game.player_id)
    setattr(game, field, value)
    game.save(update_fields=[field])
    contest = contest_named(game.mode)
    contest.recount(game.player_id)
    hub.publish_on_commit(contest.topic(game.contest))
