"""Hourly limits on what is asked for and used. Guests are free, so the address is charged too."""

from typing import NamedTuple

from allauth.core import context
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import ngettext_lazy

from games.accounts.auth import viewer
from games.core.http.addresses import client_address
from games.core.http.throttle import count_use, throttle
from games.core.text.words import filled

ACCOUNTS_PER_ADDRESS = 30
"""A club shares one address."""

BYTES_A_MOVE = 160
"""Storage is counted in moves, at the most that one can take in SQLite."""
MOVES_AT_ONCE = 50
"""A socket's moves are charged this many at a time, as a query for each would double their cost."""
A_GAME = MOVES_AT_ONCE + 5
"""Its own row, and its first moves."""
A_DEAL = 4
_A_DEAL_WITH_ITS_SOLUTION = 12
_FOR_CONTESTS = 1.2
"""Contests may go this far past the limit, so that no neighbour's practice stops one."""
_HOUR = 3600

_LIMITS = {
    ("searches", "address"): ngettext_lazy(
        "An address can ask for %(count)s search an hour.",
        "An address can ask for %(count)s searches an hour.",
        "count",
    ),
    ("searches", "account"): ngettext_lazy(
        "An account can ask for %(count)s search an hour.",
        "An account can ask for %(count)s searches an hour.",
        "count",
    ),
    ("answers", "address"): ngettext_lazy(
        "An address can ask for %(count)s answer an hour.",
        "An address can ask for %(count)s answers an hour.",
        "count",
    ),
    ("answers", "account"): ngettext_lazy(
        "An account can ask for %(count)s answer an hour.",
        "An account can ask for %(count)s answers an hour.",
        "count",
    ),
    ("winnable deals", "address"): ngettext_lazy(
        "An address can ask for %(count)s winnable deal an hour.",
        "An address can ask for %(count)s winnable deals an hour.",
        "count",
    ),
    ("winnable deals", "account"): ngettext_lazy(
        "An account can ask for %(count)s winnable deal an hour.",
        "An account can ask for %(count)s winnable deals an hour.",
        "count",
    ),
    ("moves", "address"): ngettext_lazy(
        "An address can store as much as %(count)s move an hour.",
        "An address can store as much as %(count)s moves an hour.",
        "count",
    ),
    ("moves", "account"): ngettext_lazy(
        "An account can store as much as %(count)s move an hour.",
        "An account can store as much as %(count)s moves an hour.",
        "count",
    ),
    ("deals", "address"): ngettext_lazy(
        "An address can use %(count)s secret deal an hour.",
        "An address can use %(count)s secret deals an hour.",
        "count",
    ),
    ("deals", "account"): ngettext_lazy(
        "An account can use %(count)s secret deal an hour.",
        "An account can use %(count)s secret deals an hour.",
        "count",
    ),
    ("search seconds", "address"): ngettext_lazy(
        "An address can use %(count)s second of search an hour.",
        "An address can use %(count)s seconds of search an hour.",
        "count",
    ),
    ("search seconds", "account"): ngettext_lazy(
        "An account can use %(count)s second of search an hour.",
        "An account can use %(count)s seconds of search an hour.",
        "count",
    ),
    ("record imports", "address"): ngettext_lazy(
        "An address can ask for %(count)s record import an hour.",
        "An address can ask for %(count)s record imports an hour.",
        "count",
    ),
    ("record imports", "account"): ngettext_lazy(
        "An account can ask for %(count)s record import an hour.",
        "An account can ask for %(count)s record imports an hour.",
        "count",
    ),
}


class Asker(NamedTuple):
    account: int | None
    address: str

    @staticmethod
    def of(request: HttpRequest) -> "Asker":
        user = viewer(request)
        return Asker(None if user is None else user.pk, client_address(request))

    @staticmethod
    def now() -> "Asker":
        """Whoever made the request that is being served, or else the site itself."""
        return THE_SITE if context.request is None else Asker.of(context.request)

    def spend(self, what: str, per_hour: int, per_address: int = 0, *, amount: int = 1) -> None:
        """Count a use against the address, and against the account if there is one.

        One that is refused counts for nothing.
        """
        limits = {"address": per_address or per_hour * ACCOUNTS_PER_ADDRESS, "account": per_hour}
        with transaction.atomic():
            for who, key in self._keys(what).items():
                message = filled(_LIMITS[what, who], count=limits[who])
                throttle(key, limit=limits[who], seconds=_HOUR, message=message, amount=amount)

    def note(self, what: str, amount: int) -> None:
        """Count what has been used already, and so cannot be refused."""
        for key in self._keys(what).values():
            count_use(key, seconds=_HOUR, amount=amount)

    def store(self, moves: int, *, text: str = "", in_contest: bool = False) -> None:
        """Call it before storing as much as so many moves, and that text besides."""
        share = _FOR_CONTESTS if in_contest else 1
        limits = (int(share * settings.MOVES_PER_HOUR), int(share * settings.MOVES_PER_ADDRESS))
        self.spend("moves", *limits, amount=moves + len(text) // BYTES_A_MOVE)

    def use_deals(self, count: int) -> None:
        """Call it before a contest is given so many secret deals."""
        self.store(count * _A_DEAL_WITH_ITS_SOLUTION, in_contest=True)
        self.spend("deals", settings.DEALS_PER_HOUR, settings.DEALS_PER_ADDRESS, amount=count)

    def _keys(self, what: str) -> dict[str, str]:
        whose = {"address": self.address, "account": self.account}
        return {who: f"{what}:{who}:{key}" for who, key in whose.items() if key}


THE_SITE = Asker(None, "")
"""It asks for its chores, and has no limit."""
