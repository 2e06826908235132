"""A sealed day's games as one file of JSON lines. docs/formats.md describes the format."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import accumulate
from typing import Any

import orjson
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, StreamingHttpResponse
from django.utils.translation import ngettext_lazy

from games.core.http.addresses import client_address
from games.core.http.streaming import streamed_file
from games.core.http.throttle import throttle
from games.core.text.words import filled
from games.daily.challenges import sealed_challenge_on
from games.daily.models import Attempt, Challenge, Standing
from games.daily.player_days import player_day
from games.daily.scoring import points_for
from games.daily.tables import table_key
from games.play.kinds import Among
from games.play.models import Action, Game

FORMAT_VERSION = 1
CONTENT_TYPE = "application/x-ndjson"
DOWNLOADS_AN_HOUR = 60
GAMES_A_BATCH = 50
MOVES_A_BATCH = 10_000
"""So that a batch of very long games takes no more memory than another."""

_TOO_MANY = ngettext_lazy(
    "An address can download %(count)s day’s games an hour.",
    "An address can download %(count)s days’ games an hour.",
    "count",
)


def download(request: HttpRequest, day: date, among: Among = Among.ALL) -> StreamingHttpResponse:
    challenge, limit = sealed_challenge_on(day), DOWNLOADS_AN_HOUR
    key = f"day-files:{client_address(request)}"
    throttle(key, limit=limit, seconds=3600, message=filled(_TOO_MANY, count=limit))
    name = f"rouge-et-noir-{challenge.key}.jsonl"
    return streamed_file(request, pieces_of(challenge, among), name=name, content_type=CONTENT_TYPE)


def pieces_of(challenge: Challenge, among: Among) -> Iterator[bytes]:
    """The day, its games in batches, and a last line that shows the file to be whole."""
    yield _line(_day(challenge, among))
    count = last_player = 0
    while games := _next_games(challenge, among, last_player):
        yield _lines(games)
        count, last_player = count + len(games), games[-1].player_id
    yield _line({"type": "end", "games": count})


def _day(challenge: Challenge, among: Among) -> dict[str, Any]:
    deal, computers = challenge.deal, player_day(challenge.day, None).computers or []
    return {
        "type": "day",
        "format": "rouge-et-noir-day",
        "version": FORMAT_VERSION,
        "day": challenge.day,
        "players": among.value,
        "rules": deal.rules,
        "grade": deal.grade or None,
        "fingerprint": challenge.fingerprint,
        "seed": deal.seed,
        "deck": deal.deck.split(),
        "solution": deal.solution.split(),
        "computers": [each.model_dump(exclude={"outcome"}) for each in computers],
    }


def _next_games(challenge: Challenge, among: Among, last_player: int) -> list[Game]:
    """Only those with a row in the day's table, so the file never shows more than it does."""
    row = Standing.objects.filter(period=table_key(challenge.key, among), player=OuterRef("player"))
    attempts = Attempt.objects.filter(Exists(row), challenge=challenge, player__gt=last_player)
    batch = attempts.select_related("game__player").order_by("player_id")[:GAMES_A_BATCH]
    games = [attempt.game for attempt in batch]
    fitting = sum(total <= MOVES_A_BATCH for total in accumulate(game.moves for game in games))
    return games[: max(1, fitting)]


def _lines(games: list[Game]) -> bytes:
    logs: defaultdict[str, list[dict[str, Any]]] = defaultdict(list)
    actions = Action.objects.filter(game__in=games).order_by("game_id", "seq")
    for game_id, seq, kind, move, ms in actions.values_list(
        "game", "seq", "kind", "move", "elapsed_ms"
    ):
        logs[game_id].append({"seq": seq, "type": kind, "move": move or None, "seconds": ms / 1000})
    return b"".join(_line(_game(game, logs[game.pk])) for game in games)


def _game(game: Game, actions: list[dict[str, Any]]) -> dict[str, Any]:
    return {
        "type": "game",
        "id": game.pk,
        "player": game.player.username,
        "kind": game.kind,
        "held": game.held,
        "status": game.status,
        "started_at": game.started_at,
        "finished_at": game.finished_at,
        "cards_home": game.cards_home,
        "moves": game.score_moves,
        "seconds": game.score_ms / 1000,
        "points": points_for(game.cards_home),
        "actions": actions,
    }


def _line(record: dict[str, Any]) -> bytes:
    return orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_UTC_Z)
