"""Sockets that know who holds them, pass on their settings, and close when their sign-in ends."""

import re
from itertools import islice
from typing import Any

from django.conf import settings
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games.accounts.auth import Credential, credentials_in, read_again, token_in
from games.core.db.batches import Batched
from games.core.db.queries import in_database
from games.core.realtime.coalescing import Coalesced
from games.core.realtime.socket_counts import socket_counts
from games.core.realtime.sockets import Close, Socket, TurnedAway
from games.core.text.words import Text, filled

_PER_ACCOUNT = ngettext_lazy(
    "An account can have %(count)s live page open at once. Close some, then reload.",
    "An account can have %(count)s live pages open at once. Close some, then reload.",
    "count",
)
_PER_ADDRESS = ngettext_lazy(
    "One address can have %(count)s live page open at once. Close some, then reload.",
    "One address can have %(count)s live pages open at once. Close some, then reload.",
    "count",
)
_CHECKED_AT_ONCE = 100
_REVISION = re.compile(rb"(?:^|&)settings=(\d{1,19})(?:&|$)")
_signed_in: dict[int, set["AccountSocket"]] = {}
_to_check: set[int] = set()
_credential_in = Batched(credentials_in)


class AccountSocket(Socket):
    """`user_id` is None for a visitor, whom only a `public` socket admits."""

    public = False
    credential: Credential | None = None
    _settings_revision: int | None = None
    """Only a page that gives the revision which it has is told of newer settings."""

    @property
    def user_id(self) -> int | None:
        return None if self.credential is None else self.credential.user_id

    async def admit(self) -> None:
        if "authorization" in self.headers or "cookie" in self.headers:
            self.credential = await _credential_in(self.headers)
        if self.credential is not None:
            self._count(f"account:{self.user_id}", settings.SOCKETS_PER_ACCOUNT, _PER_ACCOUNT)
            self._watch(self.credential.user_id)
            if known := _REVISION.search(self.scope.get("query_string", b"")):
                self._settings_revision = int(known[1])
                await self.tell_settings(self.credential)
        elif self.public and token_in(self.headers) is None:
            self._count(f"address:{self.address}", settings.SOCKETS_PER_ADDRESS, _PER_ADDRESS)
        else:
            raise TurnedAway(Close.SIGNED_OUT, _("Sign in, or send a valid API token."))

    async def tell_settings(self, current: Credential) -> None:
        saved, known = current.saved_settings, self._settings_revision
        if saved and known is not None and saved["revision"] > known:
            self._settings_revision = saved["revision"]
            await self.send_json({"type": "settings", **saved})

    def _count(self, key: str, limit: int, message: Text) -> None:
        if settings.RATE_LIMITS and socket_counts.count(key) >= limit:
            raise TurnedAway(Close.TOO_MANY, filled(message, count=limit), "rate_limited")
        self.on_close(socket_counts.enter(key))

    def _watch(self, user_id: int) -> None:
        _signed_in.setdefault(user_id, set()).add(self)

        def forget() -> None:
            _signed_in[user_id].remove(self)
            if not _signed_in[user_id]:
                del _signed_in[user_id]

        self.on_close(forget)


class SettingsSocket(AccountSocket):
    """A table that needs no other socket hears of new settings on this one."""

    async def opened(self, **route: str) -> None:
        await self.send_json(self.pong())  # a page waits for the server to speak first


def online_account_ids() -> set[int]:
    """Those with a live page open, in any process."""
    return {int(name) for name in socket_counts.names_under("account:")}


async def _check_sockets() -> None:
    while user_ids := list(islice(_to_check, _CHECKED_AT_ONCE)):
        _to_check.difference_update(user_ids)
        sockets = [socket for user_id in user_ids for socket in _signed_in.get(user_id, ())]
        credentials = {socket.credential for socket in sockets if socket.credential}
        try:
            current = await in_database(read_again, credentials)
        except Exception:
            _to_check.update(user_ids)
            raise
        for socket in sockets:
            if socket.credential in current:
                await socket.tell_settings(current[socket.credential])
            else:
                await socket.close(Close.SIGNED_OUT)


_check_soon = Coalesced(_check_sockets)


def recheck(user_id: Any) -> None:
    _to_check.update(_signed_in if user_id is None else _signed_in.keys() & {user_id})
    if _to_check:
        _check_soon()
