"""Company for practice games: ghosts and live links."""

from django.http import HttpRequest
from ninja import Field, Router, Schema

from games.accounts.auth import ANYONE, player, viewer
from games.core.schemas import PROBLEMS, Short
from games.play.access import own_game
from games.play.summaries import GameSummary, summarise
from games.races import ghosts, watching

router = Router(tags=["ghosts and live links"])


class GhostList(Schema):
    ghosts: list[ghosts.Ghost]


class LiveLink(Schema):
    url: str | None = Field(description="Null while it is off. Its socket is `/ws/v1` + `url`.")


@router.get("/ghosts", response={200: GhostList, **PROBLEMS}, auth=ANYONE)
def suggested_ghosts(request: HttpRequest) -> GhostList:
    """The best games of recent dailies and races, and the caller's own best of late."""
    return GhostList(ghosts=ghosts.suggested_ghosts(viewer(request)))


@router.get("/ghosts/{game_id}", response={200: ghosts.GhostRun, **PROBLEMS}, auth=ANYONE)
def ghost_run(request: HttpRequest, game_id: Short) -> ghosts.GhostRun:
    """The progress over time of any finished public game."""
    return ghosts.describe_run(ghosts.find_ghost(game_id, viewer(request)))


@router.post("/ghosts/{game_id}/race", response={200: GameSummary, **PROBLEMS})
def race_ghost(request: HttpRequest, game_id: Short) -> GameSummary:
    """An unrated practice game on the ghost's deal, which opens after a 5 s countdown."""
    ghost = ghosts.find_ghost(game_id, player(request))
    return summarise([ghosts.race_ghost(ghost, player(request))])[0]


@router.get("/games/{game_id}/watch", response={200: LiveLink, **PROBLEMS})
def live_link(request: HttpRequest, game_id: Short) -> LiveLink:
    """The live link to one of my games."""
    return LiveLink(url=watching.watch_url(own_game(game_id, player(request))))


@router.post("/games/{game_id}/watch", response={200: LiveLink, **PROBLEMS})
def turn_live_link_on(request: HttpRequest, game_id: Short) -> LiveLink:
    """Let anyone with the link watch one of my practice games."""
    game = own_game(game_id, player(request))
    watching.turn_on(game)
    return LiveLink(url=watching.watch_url(game))


@router.delete("/games/{game_id}/watch", response={200: LiveLink, **PROBLEMS})
def turn_live_link_off(request: HttpRequest, game_id: Short) -> LiveLink:
    """Cut its watchers off. The same link never works again."""
    watching.turn_off(own_game(game_id, player(request)))
    return LiveLink(url=None)
