from typing import Annotated, Any

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext_lazy as _
from ninja import Field, Router, Schema
from ninja.errors import HttpError
from ninja.utils import check_csrf

from games.accounts import guests
from games.accounts.auth import player, uses_token, viewer
from games.accounts.naming import suggest_nickname
from games.accounts.preferences import SavedSettings, Settings, change_settings, saved_settings
from games.core.errors import Forbidden
from games.core.http.schemas import ClosedSchema, Short

router = Router(tags=["guests"], auth=None)


class NewGuest(ClosedSchema):
    name: Annotated[Short, Field(description="The rules are those for any player's name.")]


class Nickname(Schema):
    name: str


@router.get("/guests/nickname", response=Nickname)
def offer_nickname(request: HttpRequest, response: HttpResponse) -> Nickname:
    """A nickname that is free just now. This also sets the CSRF cookie."""
    guests.require_guests_allowed()
    get_token(request)
    add_never_cache_headers(response)
    return Nickname(name=suggest_nickname())


@router.post("/guests", response=Nickname)
def become_guest(request: HttpRequest, payload: NewGuest) -> Nickname:
    """Sign this browser in as a guest. One that is signed in stays so, and is told its name."""
    if uses_token(request):
        raise Forbidden(_("A guest is a browser’s cookie. Send no API token."))
    # A second tap may carry the CSRF token from before the first, and changes nothing.
    if user := viewer(request):
        return Nickname(name=user.username)
    if check_csrf(request):
        raise HttpError(403, "CSRF check Failed")
    return Nickname(name=guests.sign_in_as_guest(request, payload.name).username)


settings_router = Router(tags=["settings"])


@settings_router.get("/settings", response=SavedSettings, exclude_none=True)
def my_settings(request: HttpRequest) -> dict[str, Any]:
    """The settings that you have chosen, which the pages use on every device."""
    return saved_settings(player(request))


@settings_router.patch("/settings", response=SavedSettings, exclude_none=True)
def change_my_settings(request: HttpRequest, payload: Settings) -> dict[str, Any]:
    """Change the settings that are given, and keep the rest."""
    change_settings(player(request), payload)
    return saved_settings(player(request))
