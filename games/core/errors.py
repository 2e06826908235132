"""Reasons to turn a request down. The API shows them as JSON, and pages as a page."""

import math

from django.db import InterfaceError, InternalError, OperationalError

# PostgreSQL reports a database that has become read-only as an InternalError.
OUTAGES = (OperationalError, InterfaceError, InternalError)


class Refused(Exception):
    """Its message is fit to show to a player."""

    status = 400
    title = "That did not work"

    def __init__(self, message: str, *, status: int = 0, retry_after: float = 0) -> None:
        super().__init__(message)
        self.status = status or self.status
        self.headers = {"Retry-After": str(math.ceil(retry_after))} if retry_after else {}


class Forbidden(Refused):
    status = 403
    title = "Not allowed"


class NotFound(Refused):
    status = 404
    title = "Not found"


class Conflict(Refused):
    status = 409


class TooMany(Refused):
    status = 429
    title = "Too many at once"


class Unavailable(Refused):
    status = 503
    title = "Back in a moment"


class DatabaseDown(Unavailable):
    def __init__(self) -> None:
        super().__init__(
            "The server cannot use its database just now. Your games are safe; try again shortly.",
            retry_after=5,
        )
