"""Hourly limits on what both guests and players may ask for."""

from typing import NamedTuple

from django.db import transaction
from django.http import HttpRequest

from games.accounts.auth import viewer
from games.core.addresses import client_address
from games.core.throttle import throttle

ACCOUNTS_PER_ADDRESS = 4
"""A household or a club shares one address."""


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
                message = f"An {who} can ask for {limit:,} {what} an hour."
                throttle(f"{what}:{who}:{key}", limit=limit, seconds=3600, message=message)
