"""Pieces that every API router uses."""

from typing import Annotated

from ninja import Field, Schema
from ninja.responses import codes_4xx

Limit = Annotated[int, Field(ge=1, le=100)]
Offset = Annotated[int, Field(ge=0, le=10**9)]


class Problem(Schema):
    detail: str


PROBLEMS = {codes_4xx | {413, 422, 503}: Problem}
"""Spread into a route's `response`, to document its errors."""
