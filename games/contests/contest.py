"""A way to play. Features meet through this class, and never through each other's tables.

One instance stands for all the contests of a mode, and a `key` says which: a day, or a race's id.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any

from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from games.accounts.computers import level_of
from games.accounts.models import AccountKind, User
from games.accounts.quotas import A_GAME, Asker
from games.accounts.sockets import AccountSocket
from games.contests.ranking import sort_key
from games.contests.standings import Standing, standings_of
from games.core.errors import NotFound
from games.core.feeds import Feeds
from games.core.hub import hub
from games.core.prepared import prepared
from games.core.words import Text
from games.play import log
from games.play.kinds import Among, results_among
from games.play.models import Clock, Game, UndoPolicy
from games.play.modes import Criterion, Mode, Place, mode_named

RANKED: Mapping[str, Any] = {
    "ranked": True,
    "coach_allowed": False,
    "undo_policy": UndoPolicy.SINCE_REVEAL,
    "clock": Clock.REAL,
}


class Contest(Mode):
    terms = RANKED
    order: Sequence[Criterion] = ("cards", "time")
    feed_pause = 0.3
    """The least time between two messages of its standings feed, in seconds."""

    def enter(self, player: User, key: str, **fields: Any) -> Game:
        """A new game in one contest, on this mode's terms."""
        prefix = fields.get("prefix", "")
        Asker.now().store(A_GAME, text=prefix, in_contest=self.terms["ranked"])
        return Game.objects.create(
            player=player, mode=self.name, contest=key, **{**self.terms, **fields}
        )

    def games(self, *keys: str) -> QuerySet[Game]:
        return Game.objects.filter(mode=self.name, contest__in=keys)

    def standings(self, key: str) -> list[Standing]:
        return standings_of(self.games(key).select_related("player", "deal"), self.order)

    def places(self, games: Sequence[Game]) -> dict[str, Place]:
        """Among the games of the same contest. One too large to read whole overrides this."""
        keys = {game.contest for game in games if game.is_open}
        rivals = self.games(*keys).select_related("player", "deal").order_by("contest")
        return {
            row.game: row.place
            for _, field in groupby(rivals, lambda game: game.contest)
            for row in standings_of(field, self.order)
            if row.place
        }

    def level_beaten(self, player: User, viewer: User | None, among: Among = Among.ALL) -> int:
        """The highest level of computer that the player has beaten in it, or 0."""
        mine = _against_computers(player, among, mode=self.name)
        scores = {game.contest: sort_key(game, self.order) for game in mine}
        return max(
            (
                level_of(rival.player) or 0
                for rival in _computers_in(list(scores), mode=self.name)
                if scores[rival.contest] < sort_key(rival, self.order)
            ),
            default=0,
        )

    def topic(self, key: str) -> str:
        """Whatever changes a contest's standings sends a notice here."""
        return f"{self.name}:{key}"

    async def admit(self, socket: AccountSocket, key: str) -> str:
        """Before a socket follows the standings. Returns the key in its plain form."""
        return key

    def feed(self, key: str) -> dict[str, Any]:
        """The message of its standings feed, which anyone with the key may read."""
        raise NotFound(_("There are no standings at this address."), code="no_standings")

    def own_feeds(self) -> Feeds | None:
        """In place of `feed`, for a contest too large to send everyone one message."""
        return None

    def recount(self, player_id: int) -> None:
        """Called when a player is banned, let back or no longer a guest, or a result is struck
        or held."""

    def is_over(self, key: str) -> bool:
        """Whether nobody can move in it any more."""
        return not self.games(key).filter(finished_at=None).exists()

    def audit(self, game: Game) -> Iterable[str]:
        """What differs in its own copy of a game's result, as sentences."""
        return ()

    def export(self, player: User) -> dict[str, Any]:
        """Its sections of the player's data download. A long list can be an iterator."""
        return {}

    def withdraw(self, player: User) -> None:
        """Called before an account is deleted. Its games that are still open then resign.

        It is called again with the account locked, and must not lock what was left already.
        """

    def hand_over(self, guest: User, player: User) -> list[Text]:
        """Give a guest's games to the account that they signed in to, with both accounts locked.

        Nobody gets two ranked games in one contest: the guest's stays behind, and the player is
        told so. Returns anything else that they should be told.
        """
        entered = player.games.filter(mode=self.name, ranked=True).values("contest")
        give_games(guest.games.filter(mode=self.name).exclude(contest__in=entered), player)
        return []

    def recent_public(self, limit: int) -> list[str]:
        """The keys of the latest sealed contests that anyone may find."""
        return []


def _finished_by_computers(mode: str) -> QuerySet[Game]:
    over = Game.objects.filter(mode=mode, struck=False, finished_at__isnull=False)
    return over.filter(player__kind=AccountKind.COMPUTER)


@prepared
def _against_computers(player: User, among: Among, *, mode: str) -> QuerySet[Game]:
    mine = player.games.filter(results_among(among), mode=mode, finished_at__isnull=False)
    rivals = _finished_by_computers(mode).filter(contest__in=mine.values("contest"))
    return mine.filter(contest__in=rivals.values("contest"))


@prepared
def _computers_in(keys: list[str], *, mode: str) -> QuerySet[Game]:
    return _finished_by_computers(mode).filter(contest__in=keys).select_related("player")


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
