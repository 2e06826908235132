"""Compiles the kernel with numba, if it is installed. numba keeps the result on disk."""

import contextlib
import ctypes
import hashlib
import inspect
import os
import pickle
import shutil
import tempfile
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import platformdirs

from games.solver.kernel import digging, features, inputs, network, search, tableau

Search = Callable[..., int]

_HERE = Path(__file__).parent
_MODULES = (tableau, features, digging, inputs, network, search)
# Each takes the addresses of buffers of these types and then an integer, and returns an integer.
_ENTRY_POINTS: dict[Search, str] = {
    search.look_ahead: "int16 int32 int32 int64 int32 int32 int64 int32 int64 int64",
    search.advance: "int16 int32 int32 int64 int16 int32 int64 int64",
}
_locks = {function: threading.Lock() for function in _ENTRY_POINTS}
_setting_up = threading.Lock()


def warm_up() -> bool:
    """Compile the searches, or load them from disk. Says whether they run as machine code."""
    return all(map(compiled, _ENTRY_POINTS))


def compiled(function: Search) -> Search | None:
    """An entry point in machine code, which takes its buffers' addresses; None without numba."""
    with _locks[function]:
        return _compile(function)[0]


@cache
def _compile(function: Search) -> tuple[Search | None, object]:
    """The second result owns the machine code, and so must be kept."""
    with _setting_up:
        numba = register_kernel()
    if numba is None:
        return None, None
    kinds = _ENTRY_POINTS[function].split()
    pointers = (numba.types.CPointer(getattr(numba, kind)) for kind in kinds)
    signature, folder = numba.int64(*pointers, numba.int64), numba.config.CACHE_DIR
    try:
        made = numba.cfunc(signature, cache=bool(folder), error_model="numpy")(function)
    except (OSError, EOFError, pickle.UnpicklingError):
        # The cache is damaged, or the disk is full. The next process starts it afresh.
        shutil.rmtree(folder, ignore_errors=True)
        made = numba.cfunc(signature, error_model="numpy")(function)
    prototype = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_void_p] * len(kinds), ctypes.c_int64)
    return prototype(made.address), made


@cache
def register_kernel() -> Any:
    """Let compiled code call the kernel's functions. Returns numba, or None if it is not usable."""
    try:
        import numba.extending
    except ImportError:
        return None
    from games.solver import vectors  # noqa: F401

    config: Any = numba.config
    if config.DISABLE_JIT:
        return None
    config.CACHE_DIR = _cache_folder()
    config.LOOP_VECTORIZE = False  # the loops are a few turns long
    # The kernel never divides by zero. Without the checks it is quicker to compile and to run.
    register = numba.extending.register_jitable(no_cfunc_wrapper=True, error_model="numpy")
    for module in _MODULES:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                register(function)
    return numba


def _cache_folder() -> str:
    """The first folder that can be written, if any can.

    numba notices a change only in an entry point's own file. So the folder is named after all the
    sources that go into the machine code, with the engine's constants.
    """
    engine = [_HERE.with_name("engine") / name for name in ("cards.py", "rules.py")]
    sources = [*sorted(_HERE.glob("kernel/*.py")), *engine, _HERE / "vectors.py", Path(__file__)]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    usual = [_HERE / "__pycache__", platformdirs.user_cache_path("rouge-noir")]
    for parent in filter(None, [os.environ.get("NUMBA_CACHE_DIR"), *usual]):
        folder = Path(parent, f"kernel-{digest[:16]}")
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
            return str(folder)
    return ""
