"""A player's settings, kept with the account so that every device has the same."""

import time
from typing import Any, Literal

from django.db import transaction
from ninja import Field, Schema

from games.accounts.models import User
from games.core.http.schemas import ClosedSchema


class Settings(ClosedSchema):
    """Only those that the player has chosen. The names are those of js/site/settings.js."""

    leftHanded: bool | None = None
    stockAtBottom: bool | None = None
    speed: Literal[1.0, 0.0, 0.5, 2.0] | None = None  # type: ignore[valid-type]
    sound: bool | None = None
    hideClock: bool | None = None
    dim: bool | None = None
    oneTap: bool | None = None
    shortcuts: bool | None = None
    theme: Literal["system", "light", "dark"] | None = None
    contrast: Literal["system", "normal", "high"] | None = None
    deck: Literal["classic", "distinct", "large"] | None = None
    letters: Literal["local", "english"] | None = None
    felt: Literal["green", "blue", "wine", "slate"] | None = None
    back: Literal["harlequin", "lattice", "sunburst", "plain"] | None = None
    dealKind: Literal["easy", "medium", "hard", "random"] | None = None
    rules: Literal["standard-1", "classic-1"] | None = None


class SavedSettings(Schema):
    settings: Settings
    revision: int = Field(description="It grows with each change.")


def saved_settings(user: User) -> dict[str, Any]:
    return {"settings": user.settings, "revision": user.settings_revision}


@transaction.atomic
def change_settings(user: User, changes: Settings) -> None:
    """The others stay as they are, so two devices that each change one lose neither."""
    User.objects.lock_to_act(user)
    user.refresh_from_db(fields=["settings", "settings_revision"])
    user.settings |= changes.model_dump(exclude_none=True)
    # From the clock, so that it passes what browsers have seen even after a backup is restored.
    user.settings_revision = max(user.settings_revision + 1, time.time_ns() // 10**6)
    user.save(update_fields=["settings", "settings_revision"])
