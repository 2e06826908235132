"""Reasons to turn a request down. The API shows them as JSON, and pages as a page."""

import math

from django.db import InterfaceError, InternalError, OperationalError
from django.utils.translation import gettext_lazy as _

from games.core.text.words import Text, worded

# PostgreSQL reports a database that has become read-only as an InternalError.
OUTAGES = (OperationalError, InterfaceError, InternalError)


class Refused(Exception):
    """Its message is fit to show to a player, and takes the language active when it is read."""

    status = 400
    title = _("That did not work")

    def __init__(
        self, message: Text, *, status: int = 0, retry_after: float = 0, code: str = ""
    ) -> None:
        """A feed sends `code`, from which each reader's page words the refusal."""
        super().__init__(message)
        self.reason, self.code = message, code
        self.status = status or self.status
        self.headers = {"Retry-After": str(math.ceil(retry_after))} if retry_after else {}

    def __str__(self) -> str:
        return worded(self.reason)


class Forbidden(Refused):
    status = 403
    title = _("Not allowed")


class NotFound(Refused):
    status = 404
    title = _("Not found")


class Conflict(Refused):
    status = 409


class TooMany(Refused):
    status = 429
    title = _("Too many at once")


class Unavailable(Refused):
    status = 503
    title = _("Back in a moment")


class DatabaseDown(Unavailable):
    def __init__(self) -> None:
        super().__init__(
            _(
                "The server cannot use its database just now. "
                "Your games are safe; try again shortly."
            ),
            retry_after=5,
        )
