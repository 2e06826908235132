"""Compiles the kernel with numba, if it is installed, and keeps the result on disk."""

import hashlib
import inspect
import pickle
from collections.abc import Callable
from functools import cache
from typing import Any

from games.solver.kernel import features, layout, moves, search

_MODULES = (layout, moves, features, search)
_SIGNATURE = "i8(i2[::1], i4[::1], i4[::1], i8[::1], i2[::1], i4[::1], i8[::1], i8[::1], i8)"
# The kernel allocates nothing and divides only by constants, so it needs neither reference
# counts nor checks for zero. Leaving them out makes it quicker both to compile and to run.
OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


@cache
def compiled_advance() -> Callable[..., int] | None:
    """`search.advance` in machine code, or None without numba."""
    try:
        import numba
        from numba.extending import register_jitable
    except ImportError:
        return None
    if numba.config.DISABLE_JIT:  # type: ignore[attr-defined]
        return None
    for module in _MODULES:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__ and function is not search.advance:
                register_jitable(**OPTIONS)(function)

    # numba would notice changes only to the file of `advance`, so name its cache after them all.
    source = "".join(inspect.getsource(module) for module in _MODULES)
    search.advance.__qualname__ = f"advance_{hashlib.sha256(source.encode()).hexdigest()[:12]}"

    def build(*, on_disk: bool) -> Any:
        return numba.njit(_SIGNATURE, cache=on_disk, nogil=True, **OPTIONS)(search.advance)

    try:
        advance: Callable[..., int] = build(on_disk=True)
    except (RuntimeError, OSError, EOFError, pickle.UnpicklingError):
        # No directory can be written, or the cache is damaged.
        advance = build(on_disk=False)
    return advance


def warm_up() -> bool:
    """Compile the search, or load it from disk. Says whether it runs as machine code."""
    return compiled_advance() is not None
