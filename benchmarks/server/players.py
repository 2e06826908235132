"""Players who can make legal moves for ever, by shuttling a card between two columns."""

import itertools
import secrets
from datetime import timedelta

import orjson
from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone
from websockets.asyncio.client import connect

from games.accounts.models import User
from games.accounts.sessions import SessionStore, stored_key
from games.engine import Move, MoveKind, Position
from games.play import log
from games.play.models import Game
from games.play.practice import numbered_deal
from games.play.state import Entry, GameState
from games.play.terms import now_ms
from tests.support.deals import NUMBERED_WINS

DEAL = "1"


class Script:
    """A winning line's first `opening` moves or a few more, then the shuttle."""

    def __init__(self, opening):
        position, line = Position.deal(DEAL), NUMBERED_WINS[DEAL]
        for played, move in enumerate(line):
            if played >= opening and (shuttle := _shuttle_in(position)):
                self.opening, self._shuttle = line[:played], shuttle
                return
            position = position.play(Move.parse(move))
        raise LookupError("The line has no position with a move that can be taken back.")

    def move(self, seq):
        past = seq - 1 - len(self.opening)
        return self.opening[seq - 1] if past < 0 else self._shuttle[past % 2]

    def states(self, count):
        states = [GameState.opening(Position.deal(DEAL))]
        for seq in range(1, count + 1):
            states.append(
                states[-1].after(Entry(seq, "move", self.move(seq), f"{seq:016}", now_ms()))
            )
        return states[1:]


def _shuttle_in(position):
    for move in position.legal_moves():
        if move.kind is MoveKind.COLUMN:
            back, after = Move(move.kind, move.target, move.source), position.play(move)
            if back in after.legal_moves() and after.play(back) == position:
                return str(move), str(back)
    return None


class Player:
    """Signs in with a cookie and sends `id` and `after`, as a browser does."""

    _ids = itertools.count(10**15)

    def __init__(self, port, script, game_id, session_key):
        self.port, self.script = port, script
        self.game_id, self.session_key = game_id, session_key

    async def open(self, path):
        self.socket = await connect(
            f"ws://127.0.0.1:{self.port}{path}",
            additional_headers={"Cookie": f"rouge_noir_session={self.session_key}"},
            proxy=None,
            compression=None,
            ping_interval=None,
            open_timeout=120,
        )

    async def connect(self):
        await self.open(f"/ws/v1/games/{self.game_id}")
        self.state = orjson.loads(await self.socket.recv())

    async def exchange(self, **action):
        action = {"seq": self.state["seq"] + 1, "id": str(next(self._ids)), **action}
        await self.socket.send(orjson.dumps({**action, "after": self.state["last_id"]}), text=True)
        return orjson.loads(await self.socket.recv())

    async def move(self):
        seq = self.state["seq"] + 1
        self.state = await self.exchange(type="move", move=self.script.move(seq))
        assert (self.state["type"], self.state["seq"]) == ("state", seq), self.state

    async def play(self, moves):
        for _ in range(moves):
            await self.move()


def seat_players(site, count, script, moves_made):
    """Accounts, sessions and games under way, written straight to the site's database."""
    states, now = script.states(moves_made), timezone.now()
    with site.database(), transaction.atomic():
        deal = numbered_deal(DEAL)
        users = User.objects.bulk_create(User(username=secrets.token_hex(8)) for _ in range(count))
        cookies = sign_in_all(users)
        games = Game.objects.bulk_create(
            Game(player=user, deal=deal, opens_at=now, started_at=now) for user in users
        )
        rows = [log.row_of("", state)[1:] for state in states]
        for game in games:
            log.insert([(game.pk, *row) for row in rows])
    return [
        Player(site.port, script, game.pk, cookie)
        for game, cookie in zip(games, cookies, strict=True)
    ]


def sign_in_all(users):
    """Returns each one's cookie."""
    cookies = [secrets.token_hex(16) for _ in users]
    Session.objects.bulk_create(map(_session_of, users, cookies))
    return cookies


def _session_of(user, cookie):
    data = {
        SESSION_KEY: str(user.pk),
        BACKEND_SESSION_KEY: settings.AUTHENTICATION_BACKENDS[0],
        HASH_SESSION_KEY: user.get_session_auth_hash(),
    }
    return Session(stored_key(cookie), SessionStore().encode(data), timezone.now() + timedelta(1))
