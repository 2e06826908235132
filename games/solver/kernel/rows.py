"""Arithmetic on rows of WIDTH 32-bit integers, which may also be added, multiplied and shifted.

Here a row is a slice of a numpy array. In compiled code it is a vector register: see `vectors.py`.
"""

from typing import Any

WIDTH = 32

Row = Any


def row(table: Any, number: int) -> Row:
    # The table is a memoryview of an array.
    return table.obj[number * WIDTH : (number + 1) * WIDTH]


def positive(values: Row) -> Row:
    return values * (values > 0)


def item(values: Row, index: int) -> int:
    return int(values[index])


def total(values: Row) -> int:
    return int(values.sum(dtype=values.dtype))
