import contextlib
import ctypes
import sys


def give_back_memory() -> None:
    """glibc keeps freed memory for later, which on a small server someone else needs now."""
    if sys.platform == "linux":
        with contextlib.suppress(AttributeError, OSError):
            ctypes.CDLL(None).malloc_trim(0)
