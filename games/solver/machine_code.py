"""Object code for this processor: made from LLVM's text, kept on disk, and loaded into memory."""

import contextlib
import ctypes
import hashlib
import os
import sys
from collections.abc import Callable, Iterable
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

import platformdirs

_DIGEST_BYTES = 32
_TRAP = "kernel_raised"
# numba's wrapper calls these to report an exception, which the kernel never raises.
_ERROR_HELPERS = ("numba_", "Py", "_Py")
_abort = ctypes.CFUNCTYPE(None)(os.abort)
_engines: list[Any] = []  # each frees its code when it is collected


def assemble(text: str, symbol: str, name: str) -> bytes:
    """Object code in which `symbol` is called `name`, and which needs nothing of numba's."""
    module = _llvm().parse_assembly(text)
    module.get_function(symbol).name = name
    outside = [
        each for each in (*module.functions, *module.global_variables) if each.is_declaration
    ]
    helpers = [each for each in outside if each.name.startswith(_ERROR_HELPERS)]
    for index, helper in enumerate(helpers):
        helper.name = f"{_TRAP}_{index}"
    return bytes([len(helpers)]) + bytes(_machine().emit_object(module))


def load(code: bytes, name: str) -> int:
    """The address of a function in what `assemble` made."""
    llvm = _llvm()
    for index in range(code[0]):
        llvm.add_symbol(f"{_TRAP}_{index}", ctypes.cast(_abort, ctypes.c_void_p).value)
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), _machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(code[1:]))
    engine.finalize_object()
    _engines.append(engine)
    return int(engine.get_function_address(name))


def cached(name: str, sources: Iterable[str], make: Callable[[], bytes]) -> bytes:
    """What `make` gives, from disk if it was made from the same sources for the same processor."""
    tools = [metadata.version("numba"), metadata.version("llvmlite"), sys.platform, *_processor()]
    made_from = "\n".join([*tools, *sources, Path(__file__).read_text(encoding="utf-8")])
    file_name = f"{name}-{hashlib.sha256(made_from.encode()).hexdigest()[:16]}.o"
    paths = [folder / file_name for folder in _folders()]
    for path in paths:
        with contextlib.suppress(OSError):
            stored = path.read_bytes()
            if hashlib.sha256(code := stored[_DIGEST_BYTES:]).digest() == stored[:_DIGEST_BYTES]:
                return code
    if code := make():
        for path in paths:
            with contextlib.suppress(OSError):
                path.parent.mkdir(parents=True, exist_ok=True)
                # The digest shows a file that was cut short, or is being written.
                path.write_bytes(hashlib.sha256(code).digest() + code)
                break
    return code


def _folders() -> list[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return [Path(chosen)]
    return [Path(__file__).parent / "__pycache__", platformdirs.user_cache_path("rouge-noir")]


@cache
def _llvm() -> Any:
    from llvmlite import binding

    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    return binding


def _processor() -> tuple[str, str, str]:
    llvm, features = _llvm(), ""
    with contextlib.suppress(RuntimeError):  # on some systems LLVM cannot tell
        features = llvm.get_host_cpu_features().flatten()
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def _machine() -> Any:
    """With the options that numba gives its own."""
    triple, cpu, features = _processor()
    target = _llvm().Target.from_triple(triple)
    reloc = {"x86": "static", "ppc": "pic"}.get(target.name[:3], "default")
    return target.create_target_machine(
        cpu=cpu, features=features, opt=3, reloc=reloc, codemodel="jitdefault", jit=True
    )
