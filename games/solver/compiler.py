"""Compiles the kernel with numba, if it is installed, and keeps the result on disk.

numba runs once, in a process of its own. Those that search load only its machine code, which saves
each of them a third of its memory.
"""

import ctypes
import inspect
import os
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from games.solver import machine_code
from games.solver.kernel import (
    deadlock,
    digging,
    features,
    inputs,
    layout,
    lookahead,
    moves,
    network,
    search,
)

_MODULES = (layout, moves, deadlock, features, search, digging, inputs, network, lookahead)
# Each takes the addresses of buffers of these types and then an integer, and returns an integer.
_ENTRY_POINTS: dict[Callable[..., int], tuple[str, ...]] = {
    search.advance: ("int16", "int32", "int32", "int64", "int16", "int32", "int64", "int64"),
    lookahead.look_ahead: (
        *("int16", "int32", "int32", "int64", "int32"),
        *("int32", "int64", "int32", "int64", "int64"),
    ),
}
# The kernel allocates nothing and never divides by zero. Without reference counts and checks it
# is quicker both to compile and to run.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}


def warm_up() -> bool:
    """Compile the searches, or load them from disk. Says whether they run as machine code."""
    return all(map(compiled, _ENTRY_POINTS))


def compiled_advance() -> Callable[..., int] | None:
    """`search.advance` in machine code, taking its buffers' addresses; None without numba."""
    return compiled(search.advance)


@cache
def compiled(function: Callable[..., int]) -> Callable[..., int] | None:
    if find_spec("numba") is None or os.environ.get("NUMBA_DISABLE_JIT", "0") != "0":
        return None
    name = function.__name__
    sources = [inspect.getsource(module) for module in (*_MODULES, sys.modules[__name__])]
    sources.append(Path(__file__).with_name("vectors.py").read_text(encoding="utf-8"))
    code = machine_code.cached(name, sources, lambda: _compile_elsewhere(name))
    if not code:
        return None
    addresses = [ctypes.c_void_p] * len(_ENTRY_POINTS[function])
    prototype = ctypes.CFUNCTYPE(ctypes.c_int64, *addresses, ctypes.c_int64)
    return prototype(machine_code.load(code, name))


@cache
def register_kernel() -> None:
    """Let code that numba compiles in this process call the kernel's functions."""
    import numba
    from numba.extending import register_jitable

    from games.solver import vectors  # noqa: F401

    config: Any = numba.config
    config.LOOP_VECTORIZE = False  # the loops are a few turns long
    for module in _MODULES:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                register_jitable(no_cfunc_wrapper=True, **_OPTIONS)(function)


def _compile_elsewhere(name: str) -> bytes:
    """Empty if numba is installed but cannot be imported."""
    path = os.pathsep.join([str(Path(__file__).parents[2]), *filter(None, sys.path)])
    ended = subprocess.run(
        [sys.executable, "-P", "-c", f"import {__name__} as c; c._print_machine_code({name!r})"],
        env={**os.environ, "PYTHONPATH": path},
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    if ended.returncode:
        cause = ended.stderr.decode(errors="replace").strip() or f"status {ended.returncode}"
        raise RuntimeError(f"The search could not be compiled: {cause}")
    return ended.stdout


def _print_machine_code(name: str) -> None:
    output, sys.stdout = sys.stdout.buffer, sys.stderr
    try:
        import numba
    except ImportError:
        return
    register_kernel()
    [function] = [each for each in _ENTRY_POINTS if each.__name__ == name]
    pointer_to: Any = numba.types.CPointer
    pointers = (pointer_to(getattr(numba, kind)) for kind in _ENTRY_POINTS[function])
    made = numba.cfunc(numba.int64(*pointers, numba.int64), **_OPTIONS)(function)
    output.write(machine_code.assemble(made.inspect_llvm(), made.native_name, name))
