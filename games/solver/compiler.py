"""Compiles the kernel with numba, if it is installed, and keeps the result on disk."""

import ctypes
import hashlib
import inspect
import pickle
from collections.abc import Callable
from functools import cache
from typing import Any

from games.solver.kernel import deadlock, features, layout, moves, search

_MODULES = (layout, moves, deadlock, features, search)
_BUFFER_TYPES = ("int16", "int32", "int32", "int64", "int16", "int32", "int64", "int64")
# The kernel allocates nothing and never divides by zero. Without reference counts and checks it
# is quicker both to compile and to run.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}


def warm_up() -> bool:
    """Compile the search, or load it from disk. Says whether it runs as machine code."""
    return compiled_advance() is not None


@cache
def compiled_advance() -> Callable[..., int] | None:
    """`search.advance` in machine code, taking its buffers' addresses; None without numba."""
    function = _compile()
    if function is None:
        return None
    addresses = [ctypes.c_void_p] * len(_BUFFER_TYPES)
    return ctypes.CFUNCTYPE(ctypes.c_int64, *addresses, ctypes.c_int64)(function.address)


@cache
def _compile() -> Any:
    try:
        import numba
        from numba.extending import register_jitable
    except ImportError:
        return None
    config: Any = numba.config
    if config.DISABLE_JIT:
        return None
    config.LOOP_VECTORIZE = False  # the loops are a few turns long
    for module in _MODULES:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__ and function is not search.advance:
                register_jitable(no_cfunc_wrapper=True, **_OPTIONS)(function)

    # numba would notice changes only to the file of `advance`, so name its cache after them all.
    source = "".join(inspect.getsource(module) for module in _MODULES)
    search.advance.__qualname__ = f"advance_{hashlib.sha256(source.encode()).hexdigest()[:12]}"
    pointer_to: Any = numba.types.CPointer
    pointers = (pointer_to(getattr(numba, name)) for name in _BUFFER_TYPES)
    signature = numba.int64(*pointers, numba.int64)
    try:
        return numba.cfunc(signature, cache=True, **_OPTIONS)(search.advance)
    except (RuntimeError, OSError, EOFError, pickle.UnpicklingError):
        # No directory can be written, or the cache is damaged.
        return numba.cfunc(signature, **_OPTIONS)(search.advance)
