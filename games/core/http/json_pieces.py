"""Indented JSON, a piece at a time, so that a long list is never held whole."""

from collections.abc import Iterator
from typing import Any, TypeVar

import orjson
from django.db.models import QuerySet

Row = TypeVar("Row")

_STEP = b"  "


def json_pieces(value: Any, margin: bytes = b"\n") -> Iterator[bytes]:
    """An iterator, at the top or inside dictionaries, is written as a list."""
    inner = margin + _STEP
    if isinstance(value, Iterator):
        opening = b"["
        for item in value:
            yield opening + inner + _whole(item, inner)
            opening = b","
        yield b"[]" if opening == b"[" else margin + b"]"
    elif isinstance(value, dict) and value:
        for index, (name, part) in enumerate(value.items()):
            yield (b"," if index else b"{") + inner + orjson.dumps(name) + b": "
            yield from json_pieces(part, inner)
        yield margin + b"}"
    else:
        yield _whole(value, margin)


def _whole(value: Any, margin: bytes) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_INDENT_2).replace(b"\n", margin)


def batches(rows: QuerySet[Any, Row], size: int = 50) -> Iterator[list[Row]]:
    """In their order. Between two batches only their keys are held, and no cursor is open."""
    keys = list(rows.values_list("pk", flat=True))
    for start in range(0, len(keys), size):
        yield list(rows.filter(pk__in=keys[start : start + size]))
