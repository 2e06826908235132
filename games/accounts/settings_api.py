from typing import Any

from django.http import HttpRequest
from ninja import Router

from games.accounts.auth import player
from games.accounts.preferences import SavedSettings, Settings, change_settings, saved_settings

router = Router(tags=["settings"])


@router.get("/settings", response=SavedSettings, exclude_none=True)
def my_settings(request: HttpRequest) -> dict[str, Any]:
    """The settings that you have chosen, which the pages use on every device."""
    return saved_settings(player(request))


@router.patch("/settings", response=SavedSettings, exclude_none=True)
def change_my_settings(request: HttpRequest, payload: Settings) -> dict[str, Any]:
    """Change the settings that are given, and keep the rest."""
    change_settings(player(request), payload)
    return saved_settings(player(request))
