"""Teaches numba to keep the kernel's rows in vector registers. Imported only to compile."""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import extending, types

from games.solver.kernel import rows
from games.solver.kernel.rows import WIDTH

Function = Callable[..., Any]

_numba: Any = extending
_types: Any = types

VECTOR = ir.VectorType(ir.IntType(32), WIDTH)


class RowType(_types.Type):  # type: ignore[misc]
    pass


ROW = RowType("row")
_numba.register_model(RowType)(
    lambda manager, kind: _numba.models.PrimitiveModel(manager, kind, VECTOR)
)


def define(function: Function, kinds: tuple[type, ...], result: Any) -> Callable[[Function], None]:
    """A decorator for the code that `function` compiles to, given arguments of these kinds."""

    def typer(first: Any, second: Any = None) -> Any:
        given = (first,) if second is None else (first, second)
        fits = len(given) == len(kinds) and all(map(isinstance, given, kinds))
        return result if fits else None

    def register(build: Function) -> None:
        exact = typer if len(kinds) == 2 else lambda first: typer(first)
        _numba.type_callable(function)(lambda context: exact)
        _numba.lower_builtin(function, *kinds)(
            lambda context, builder, signature, values: build(builder, *values)
        )

    return register


def _spread(builder: Any, number: Any) -> Any:
    zeros = VECTOR(None)
    first = builder.insert_element(zeros, builder.trunc(number, VECTOR.element), VECTOR.element(0))
    return builder.shuffle_vector(first, zeros, zeros)


@define(rows.row, (_types.CPointer, _types.Integer), ROW)
def _row(builder: Any, table: Any, number: Any) -> Any:
    vectors = builder.bitcast(table, VECTOR.as_pointer())
    return builder.load(builder.gep(vectors, [number]), align=4)


@define(rows.positive, (RowType,), ROW)
def _positive(builder: Any, values: Any) -> Any:
    return builder.select(builder.icmp_signed(">", values, VECTOR(None)), values, VECTOR(None))


@define(rows.item, (RowType, _types.Integer), _types.int64)
def _item(builder: Any, values: Any, index: Any) -> Any:
    return builder.sext(builder.extract_element(values, index), ir.IntType(64))


@define(rows.total, (RowType,), _types.int64)
def _total(builder: Any, values: Any) -> Any:
    result = VECTOR.element(0)
    for index in range(WIDTH):
        result = builder.add(result, builder.extract_element(values, VECTOR.element(index)))
    return builder.sext(result, ir.IntType(64))


define(operator.add, (RowType, RowType), ROW)(ir.IRBuilder.add)
define(operator.mul, (RowType, RowType), ROW)(ir.IRBuilder.mul)
define(operator.mul, (RowType, _types.Integer), ROW)(
    lambda builder, values, factor: builder.mul(values, _spread(builder, factor))
)
define(operator.rshift, (RowType, _types.Integer), ROW)(
    lambda builder, values, bits: builder.ashr(values, _spread(builder, bits))
)
