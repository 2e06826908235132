"""Pieces that every API router uses. Each string and list that a caller sends has a bound."""

from collections.abc import Callable
from datetime import datetime
from typing import Annotated, Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy
from ninja import Field, Schema
from ninja.throttling import BaseThrottle
from pydantic import BeforeValidator, ConfigDict, FailFast, model_validator

from games.core.errors import Refused
from games.core.text.words import Text, filled

Limit = Annotated[int, Field(ge=1, le=100)]
Offset = Annotated[int, Field(ge=0, le=10**9)]
Short = Annotated[str, Field(max_length=200)]
"""An id, a name, a date, a move or a deal number, with room for what gets pasted around it."""


def too_long(limit: int, message: Text) -> BeforeValidator:
    """Refuses by length alone, in words that a player can read. Goes after `max_length`."""

    def check(value: Any) -> Any:
        if isinstance(value, str | list) and len(value) > limit:
            raise Refused(message, status=422)
        return value

    return BeforeValidator(check)


Moment = Annotated[
    datetime,
    too_long(40, _("Write a time as 2030-05-03T19:30, with or without an offset.")),
    Field(json_schema_extra={"maxLength": 40}),
]
TOO_MANY_ACTIONS = filled(
    ngettext_lazy(
        "A game can have %(count)s action.", "A game can have %(count)s actions.", "count"
    ),
    count=settings.ACTIONS_PER_GAME,
)
Moves = Annotated[
    list[Short],
    FailFast(),
    Field(max_length=settings.ACTIONS_PER_GAME),
    too_long(settings.ACTIONS_PER_GAME, TOO_MANY_ACTIONS),
]


class ClosedSchema(Schema):
    """Refuses the first unknown key. Pydantic alone would build an error for every one."""

    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_key(cls, body: Any) -> Any:
        for key in body if isinstance(body, dict) else ():
            if key not in cls.model_fields:
                known = ", ".join(cls.model_fields)
                unknown = _("%(field)s is not a field here. Use %(known)s.")
                raise Refused(filled(unknown, field=ascii(key[:30]), known=known), status=422)
        return body


class Counted(BaseThrottle):
    """A route's `throttle`, which runs before its body is parsed. `count` raises TooMany."""

    def __init__(self, count: Callable[[HttpRequest], object]) -> None:
        self._count = count

    def allow_request(self, request: HttpRequest) -> bool:
        self._count(request)
        return True
