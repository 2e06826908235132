from typing import Any

from django.conf import settings
from django.http import HttpRequest

from games.accounts.guests import GUEST_DAYS


def guests(request: HttpRequest) -> dict[str, Any]:
    return {"guests_allowed": settings.GUESTS, "guest_days": GUEST_DAYS}
