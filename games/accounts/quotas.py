"""Hourly limits on what both visitors and players may ask for."""

from typing import NamedTuple

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import ngettext_lazy

from games.accounts.auth import viewer
from games.core.addresses import client_address
from games.core.throttle import throttle
from games.core.words import filled

ACCOUNTS_PER_ADDRESS = 30
"""A club shares one address."""

_LIMITS = {
    "searches": {
        "address": ngettext_lazy(
            "An address can ask for %(count)s search an hour.",
            "An address can ask for %(count)s searches an hour.",
            "count",
        ),
        "account": ngettext_lazy(
            "An account can ask for %(count)s search an hour.",
            "An account can ask for %(count)s searches an hour.",
            "count",
        ),
    },
    "answers": {
        "address": ngettext_lazy(
            "An address can ask for %(count)s answer an hour.",
            "An address can ask for %(count)s answers an hour.",
            "count",
        ),
        "account": ngettext_lazy(
            "An account can ask for %(count)s answer an hour.",
            "An account can ask for %(count)s answers an hour.",
            "count",
        ),
    },
    "winnable deals": {
        "address": ngettext_lazy(
            "An address can ask for %(count)s winnable deal an hour.",
            "An address can ask for %(count)s winnable deals an hour.",
            "count",
        ),
        "account": ngettext_lazy(
            "An account can ask for %(count)s winnable deal an hour.",
            "An account can ask for %(count)s winnable deals an hour.",
            "count",
        ),
    },
    "record imports": {
        "address": ngettext_lazy(
            "An address can ask for %(count)s record import an hour.",
            "An address can ask for %(count)s record imports an hour.",
            "count",
        ),
        "account": ngettext_lazy(
            "An account can ask for %(count)s record import an hour.",
            "An account can ask for %(count)s record imports an hour.",
            "count",
        ),
    },
}


class Asker(NamedTuple):
    account: int | None
    address: str

    @staticmethod
    def of(request: HttpRequest) -> "Asker":
        user = viewer(request)
        return Asker(None if user is None else user.pk, client_address(request))

    def spend(self, what: str, per_hour: int) -> None:
        """Count one use against the address, and against the account if there is one."""
        limits = [("address", self.address, per_hour * ACCOUNTS_PER_ADDRESS)]
        if self.account is not None:
            limits.append(("account", str(self.account), per_hour))
        with transaction.atomic():
            for who, key, limit in limits:
                message = filled(_LIMITS[what][who], count=limit)
                throttle(f"{what}:{who}:{key}", limit=limit, seconds=3600, message=message)
