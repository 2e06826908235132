"""Becoming a guest, signing in another device, and the settings that all devices share."""

from typing import Annotated, Any, Literal

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext_lazy as _
from ninja import Field, Router, Schema
from ninja.errors import HttpError
from ninja.utils import check_csrf

from games.accounts import guests, links
from games.accounts.auth import player, uses_token, viewer
from games.accounts.models import User
from games.accounts.naming import suggest_nickname
from games.core.errors import Forbidden
from games.core.http.schemas import ClosedSchema, Short

router = Router(tags=["guests"], auth=None)
account_router = Router(tags=["account"])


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


class SignInLink(Schema):
    url: str = Field(description="A GET only asks. A form POST, with the CSRF token, signs in.")


@account_router.post("/sign-in-links", response=SignInLink)
def make_sign_in_link(request: HttpRequest, response: HttpResponse) -> SignInLink:
    """A link that signs one more browser in as you, within ten minutes. Not with a token."""
    if uses_token(request):
        raise Forbidden(_("Only a browser that is signed in can sign in another."))
    add_never_cache_headers(response)
    return SignInLink(url=links.make_link(request))


class Settings(ClosedSchema):
    """Only those that the player has chosen. The names are those of js/site/settings.js."""

    leftHanded: bool | None = None
    stockAtBottom: bool | None = None
    speed: Literal[1.0, 0.0, 0.5, 2.0] | None = None  # type: ignore[valid-type]
    sound: bool | None = None
    hideClock: bool | None = None
    dim: bool | None = None
    oneTap: bool | None = None
    coach: bool | None = None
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


@account_router.get("/settings", response=SavedSettings, exclude_none=True)
def my_settings(request: HttpRequest) -> dict[str, Any]:
    """The settings that you have chosen, which the pages use on every device."""
    return player(request).saved_settings


@account_router.patch("/settings", response=SavedSettings, exclude_none=True)
@transaction.atomic
def change_my_settings(request: HttpRequest, payload: Settings) -> dict[str, Any]:
    """Change the settings that are given, and keep the rest."""
    user = player(request)
    User.objects.lock_to_act(user)
    user.save_settings(payload.model_dump(exclude_none=True))
    return user.saved_settings
