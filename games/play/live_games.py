"""The live games of this process, each kept while it has a socket."""

from collections import Counter

from games.core.database import in_database
from games.core.repeat import Coalesced
from games.core.sockets import Socket
from games.play.live import LiveGame
from games.play.loading import latest_marks

_CHECKED_AT_ONCE = 100

# Keyed by viewer too, so that an outsider who asks for a game never shares its owner's.
_games: dict[tuple[str, int], LiveGame] = {}
_holders: Counter[tuple[str, int]] = Counter()


def hold(game_id: str, viewer_id: int, socket: Socket) -> LiveGame:
    key = (game_id, viewer_id)
    game = _games.get(key) or _games.setdefault(key, LiveGame(*key))
    _holders[key] += 1

    def release() -> None:
        if socket in game.tabs:
            game.tabs.remove(socket)
        _holders[key] -= 1
        if not _holders[key]:
            del _holders[key], _games[key]
            game.discard()

    socket.on_close(release)
    return game


async def _refresh_those_behind() -> None:
    games = list(_games.values())
    for start in range(0, len(games), _CHECKED_AT_ONCE):
        some = games[start : start + _CHECKED_AT_ONCE]
        marks = await in_database(latest_marks, [game.id for game in some])
        for game in some:
            known = game.terms and (game.seq, game.terms.opens_at, game.terms.closes_at)
            if game.tabs and known and marks.get(game.id) != known:
                game.refresh()


resync = Coalesced(_refresh_those_behind)
