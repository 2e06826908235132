from django.http import HttpRequest
from ninja import Router, Status

from games.accounts.auth import ANYONE, SIGNED_IN, player, viewer
from games.core.http.schemas import Limit, Offset, Short
from games.play.access import own_game, visible_game
from games.play.api import GameList
from games.play.kinds import Among
from games.play.summaries import GameSummary, summarise
from games.players.deletion import delete_practice_game
from games.players.profiles import Profile, find_player, listed_games, profile_of

router = Router(tags=["players"], auth=ANYONE)


@router.get("/players/{name}", response=Profile)
def player_profile(request: HttpRequest, name: Short, players: Among = Among.ALL) -> Profile:
    """A player's statistics, streaks, best results and rating, among those `players`."""
    return profile_of(find_player(name), viewer(request), players)


@router.get("/players/{name}/games", response=GameList)
def player_history(
    request: HttpRequest, name: Short, limit: Limit = 20, offset: Offset = 0
) -> GameList:
    """A player's finished games, newest first. Practice is listed only for its player."""
    games = listed_games(find_player(name), viewer(request))
    page = summarise(games[offset : offset + limit], viewer(request))
    return GameList(games=page, total=games.count())


@router.get("/games/{game_id}", response=GameSummary, tags=["games"])
def game_summary(request: HttpRequest, game_id: Short) -> GameSummary:
    """One of my games, or anyone's that is finished and sealed."""
    return summarise([visible_game(game_id, viewer(request))], viewer(request))[0]


@router.delete("/games/{game_id}", response={204: None}, auth=SIGNED_IN, tags=["games"])
def delete_game(request: HttpRequest, game_id: Short) -> Status[None]:
    """Delete one of my practice games, for good."""
    delete_practice_game(own_game(game_id, player(request)))
    return Status(204, None)
