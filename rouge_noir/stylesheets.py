"""A stylesheet as it is served: with its imports and small pictures inside, to save requests."""

import os
import re
from pathlib import Path
from urllib.parse import quote

_COMMENT = re.compile(r"/\*.*?\*/\n?", re.DOTALL)
_ADDRESS = re.compile(r'(@import )?url\("(?!data:|[#/])([^"]+)"\)(?(1);)')
_LARGEST_PICTURE = 4096


def joined(path: Path, served_from: Path | None = None) -> str:
    folder = served_from or path.parent

    def replace(found: re.Match[str]) -> str:
        other = path.parent / found[2]
        if found[1]:
            return joined(other, folder)
        if other.suffix == ".svg" and other.stat().st_size <= _LARGEST_PICTURE:
            picture = quote(other.read_text(encoding="utf-8").strip(), safe=" <>=/:;,'()")
            return f'url("data:image/svg+xml,{picture}")'
        return f'url("{Path(os.path.relpath(other, folder)).as_posix()}")'

    return _ADDRESS.sub(replace, _COMMENT.sub("", path.read_text(encoding="utf-8")))
