"""Pieces that every API router uses."""

from ninja import Schema
from ninja.responses import codes_4xx


class Problem(Schema):
    detail: str


PROBLEMS = {codes_4xx | {413, 422, 503}: Problem}
"""Spread into a route's `response`, to document its errors."""
