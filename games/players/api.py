from django.http import HttpRequest
from ninja import Router, Schema

from games.accounts.auth import ANYONE, viewer
from games.core.schemas import (
    PROBLEMS,
    Limit,
    Offset,
    Short,
)
from games.players.profiles import PastGame, Profile, find_player, past_games, profile_of
from games.players.statistics import listed_games

router = Router(tags=["players"], auth=ANYONE)


class History(Schema):
    games: list[PastGame]
    total: int


@router.get("/players/{name}", response={200: Profile, **PROBLEMS})
def player_profile(request: HttpRequest, name: Short) -> Profile:
    """A player's statistics, streaks, best results and rating."""
    return profile_of(find_player(name), viewer(request))


@router.get("/players/{name}/games", response={200: History, **PROBLEMS})
def player_history(
    request: HttpRequest, name: Short, limit: Limit = 20, offset: Offset = 0
) -> History:
    """A player's finished games, newest first."""
    games = listed_games(find_player(name), viewer(request))
    return History(games=past_games(games[offset : offset + limit]), total=games.count())
