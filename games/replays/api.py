from django.http import HttpRequest
from ninja import Field, Router, Schema

from games.accounts.auth import ANYONE, player, viewer
from games.core.schemas import Short
from games.play.access import own_game, replayable_game
from games.play.summaries import summarise
from games.replays import live_links
from games.replays.replay import Replay, replay_of

router = Router(tags=["replays and live links"])


class LiveLink(Schema):
    url: str | None = Field(description="Null while it is off. Its socket is `/ws/v1` + `url`.")


@router.get("/games/{game_id}/replay", response=Replay, auth=ANYONE)
def game_replay(request: HttpRequest, game_id: Short) -> Replay:
    """A game's deck and log. For a daily or a race, only once it is sealed."""
    game = replayable_game(game_id, viewer(request))
    return replay_of(game, *summarise([game], viewer(request)))


@router.get("/games/{game_id}/watch", response=LiveLink)
def live_link(request: HttpRequest, game_id: Short) -> LiveLink:
    """The live link to one of my games."""
    return LiveLink(url=live_links.watch_url(own_game(game_id, player(request))))


@router.post("/games/{game_id}/watch", response=LiveLink)
def turn_live_link_on(request: HttpRequest, game_id: Short) -> LiveLink:
    """Let anyone with the link watch one of my practice games."""
    game = own_game(game_id, player(request))
    live_links.turn_on(game)
    return LiveLink(url=live_links.watch_url(game))


@router.delete("/games/{game_id}/watch", response=LiveLink)
def turn_live_link_off(request: HttpRequest, game_id: Short) -> LiveLink:
    """Cut its watchers off. The same link never works again."""
    live_links.turn_off(own_game(game_id, player(request)))
    return LiveLink(url=None)
