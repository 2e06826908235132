"""A websocket client that speaks the game protocol."""

import contextlib
import json
import ssl

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect


class Connection:
    """`heard` keeps every message received; `last` is the latest."""

    def __init__(self, url, headers):
        self._open = contextlib.ExitStack()
        options = {"proxy": None, "open_timeout": 60, "close_timeout": 0, "max_queue": None}
        self.raw = self._open.enter_context(connect(url, additional_headers=headers, **options))
        self.heard = []

    @property
    def last(self):
        return self.heard[-1]

    def send(self, **message):
        self.raw.send(json.dumps(message))

    def receive(self, seconds=30):
        self.heard.append(json.loads(self.raw.recv(seconds)))
        return self.last

    def until(self, condition):
        """The next message that meets `condition`."""
        while not condition(self.receive()):
            pass
        return self.last

    def ask(self, **message):
        self.send(**message)
        return self.receive()

    def act(self, kind, **fields):
        return self.ask(type=kind, seq=self.last["seq"] + 1, **fields)

    def play(self, *moves):
        for move in moves:
            assert self.act("move", move=move)["type"] == "state", self.last
        return self.last

    def close_code(self):
        """Reads until the server closes the socket."""
        try:
            while True:
                self.receive()
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code

    def close(self):
        self._open.close()


def trusting(authority):
    """The client reads and writes on two threads, and TLS 1.3's late tickets can stall it."""
    context = ssl.create_default_context(cafile=authority)
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    return context
