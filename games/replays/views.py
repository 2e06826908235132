from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.accounts.auth import viewer
from games.contests.sockets import FeedSocket
from games.core.db.queries import in_database
from games.core.realtime.feeds import Source
from games.play.access import replayable_game
from games.play.terms import now_ms
from games.replays.live_links import describe_watched, link_topic, watched_game
from games.replays.replay import replay_of


@require_safe
@never_cache
def replay(request: HttpRequest, game_id: str) -> HttpResponse:
    game = replayable_game(game_id, viewer(request))
    context = {"game": game, "replay": replay_of(game, viewer(request)).model_dump(mode="json")}
    return render(request, "replays/replay.html", context)


@require_safe
@never_cache
def watch(request: HttpRequest, key: str) -> HttpResponse:
    data = {"game": describe_watched(key), "now": now_ms()}
    return render(request, "replays/watch.html", {"data": data})


class WatchSocket(FeedSocket):
    async def choose(self, **route: str) -> Source:
        key = (await in_database(watched_game, route["key"])).watch_key
        return Source(describe_watched, key, link_topic(key), pause=0.15)
