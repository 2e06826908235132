"""The registry of what each app keeps about a player. An app fills it in its `own_data` module."""

from collections.abc import Collection
from typing import Any, TypeVar

from games.accounts.models import User
from games.core.text.words import Text


class PlayerData:
    """One app's part in the download, a guest's sign-in and deletion. Each step is optional."""

    turn = 2
    """Lower turns go first. Clubs have 0 and contests 1, as in the lock order."""

    def lock(self, player_ids: Collection[int]) -> None:
        """Lock the rows shared with other players that the steps below may change."""

    def export(self, player: User) -> dict[str, Any]:
        """Its sections of the download. A long list can be an iterator."""
        return {}

    def hand_over(self, guest: User, account: User) -> list[Text]:
        """Give what a guest has to the account that they signed in to. Returns notes for them."""
        return []

    def recount(self, player_id: int) -> None:
        """Called when a player is banned, let back or no longer a guest."""

    def erase(self, player: User) -> None:
        """Called before an account is deleted, and again in the commit that deletes it."""


Kind = TypeVar("Kind", bound=PlayerData)

_registered: list[PlayerData] = []


def register(kind: type[Kind]) -> type[Kind]:
    _registered.append(kind())
    return kind


def register_all(parts: Collection[PlayerData]) -> None:
    _registered.extend(parts)


def player_data() -> list[PlayerData]:
    return sorted(_registered, key=lambda each: each.turn)


def lock_players(*player_ids: int) -> None:
    """For a change that reaches everything of theirs: all that it needs, in the lock order."""
    User.objects.lock(*player_ids)
    for each in player_data():
        each.lock(player_ids)
