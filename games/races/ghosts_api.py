from django.http import HttpRequest
from ninja import Router, Schema

from games.accounts.auth import ANYONE, player, viewer
from games.core.schemas import Short
from games.play.summaries import GameSummary, summary_of
from games.races import ghosts

router = Router(tags=["ghosts"])


class GhostList(Schema):
    ghosts: list[ghosts.Ghost]


@router.get("/ghosts", response=GhostList, auth=ANYONE)
def suggested_ghosts(request: HttpRequest) -> GhostList:
    """The best games of recent dailies and races, and the caller's own best of late."""
    return GhostList(ghosts=ghosts.suggested_ghosts(viewer(request)))


@router.get("/ghosts/{game_id}", response=ghosts.GhostRun, auth=ANYONE)
def ghost_run(request: HttpRequest, game_id: Short) -> ghosts.GhostRun:
    """The progress over time of any finished public game."""
    return ghosts.describe_run(ghosts.find_ghost(game_id, viewer(request)))


@router.post("/ghosts/{game_id}/race", response=GameSummary)
def race_ghost(request: HttpRequest, game_id: Short) -> GameSummary:
    """An unrated practice game on the ghost's deal, which opens after a 5 s countdown."""
    ghost = ghosts.find_ghost(game_id, player(request))
    return summary_of(ghosts.race_ghost(ghost, player(request)))
