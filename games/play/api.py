from typing import Literal

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from ninja import Body, Field, Router, Schema
from pydantic import StrictInt

from games.accounts.auth import player, uses_token
from games.core.errors import Refused
from games.core.http.schemas import Counted, Limit, Moves, Offset, Short
from games.engine import STANDARD, rules_named
from games.play import access
from games.play.models import Aid, Deal, Game, Source
from games.play.practice import (
    allow_new_game,
    named_deal,
    numbered_deal,
    pass_live_link,
    start_practice,
)
from games.play.summaries import GameSummary, summarise, summary_of

router = Router(tags=["games"])

STARTS_A_GAME = Counted(lambda request: allow_new_game(player(request)))

_YEAR_SECONDS = 366 * 24 * 3600


class NewGame(Schema):
    deal: Short | StrictInt | None = Field(
        default=None,
        description="A deal number, or a sealed daily as `daily-2026-05-03`. Random if left out.",
    )
    rules: Short = Field(
        default=STANDARD.name, description="A daily or `same_deal_as` has its own."
    )
    same_deal_as: Short | None = Field(
        default=None, description="A game's id, to play its deal afresh."
    )
    replaces: Short | None = Field(
        default=None, description="My game whose live link this one takes; else `same_deal_as`."
    )
    moves: Moves = Field(default=[], description="Moves already made, such as a visitor's.")
    source: Literal["brought", "position", "record"] = Field(
        default="brought",
        description="Where those moves come from. A program cannot bring a game: it imports it.",
    )
    given: int | None = Field(
        default=None, ge=0, description="How many of them came with the position or record."
    )
    seconds: float = Field(
        default=0, ge=0, le=_YEAR_SECONDS, description="How long those moves took."
    )
    aids: list[Aid] = Field(
        default=[], max_length=100, fail_fast=True, description="The help that those moves had."
    )
    import_key: str = Field(
        default="",
        pattern=r"^[ -~]*$",
        max_length=64,
        description="Sending the same key again returns the game already made.",
    )


class GameList(Schema):
    games: list[GameSummary]
    total: int


@router.post("/games", response=GameSummary, throttle=STARTS_A_GAME)
def start_game(request: HttpRequest, payload: Body[NewGame] = NewGame()) -> GameSummary:  # noqa: B008
    """Start a practice game."""
    deal, prefix = _chosen_start(request, payload)
    game = start_practice(
        player(request),
        deal,
        payload.moves,
        source=_source(request, payload),
        given=payload.given,
        prefix=prefix,
        seconds=payload.seconds,
        aids=payload.aids,
        import_key=payload.import_key,
        by_program=uses_token(request),
    )
    if earlier := payload.replaces or payload.same_deal_as:
        pass_live_link(earlier, game)
    return summary_of(game)


def _source(request: HttpRequest, payload: NewGame) -> Source:
    if payload.source != "brought":
        return Source(payload.source)
    if not payload.moves:
        return Source.HERE
    # A visitor plays only deals with a number or a name, and in a browser.
    return Source.RECORD if uses_token(request) or payload.same_deal_as else Source.BROUGHT


def _chosen_start(request: HttpRequest, payload: NewGame) -> tuple[Deal, str]:
    if payload.moves and payload.deal is None and payload.same_deal_as is None:
        raise Refused(_("Say which deal these moves were made on."), status=422)
    rules_named(payload.rules)  # The deal may have its own, but a bad name is still a mistake.
    if payload.same_deal_as is None:
        return named_deal(payload.deal) or numbered_deal(payload.deal, payload.rules), ""
    if payload.deal is not None:
        raise Refused(_("Give deal or same_deal_as, not both."), status=422)
    model = access.replayable_game(payload.same_deal_as, player(request))
    assert model.deal is not None
    return model.deal, model.prefix


@router.get("/games", response=GameList)
def my_games(
    request: HttpRequest,
    status: Literal["playing", "finished"] | None = None,
    limit: Limit = 20,
    offset: Offset = 0,
) -> GameList:
    """My games, newest first."""
    games = Game.objects.listed().filter(player=player(request))
    if status is not None:
        games = games.filter(finished_at__isnull=status == "playing")
    page = games.select_related("deal").order_by("-created_at")[offset : offset + limit]
    return GameList(games=summarise(page, player(request)), total=games.count())
