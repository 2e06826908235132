"""What identifies this release to a browser's cache."""

import hashlib
from pathlib import Path

import django

import frontend

FRONTEND = Path(frontend.__file__).parent
_MAKE_STATIC_FILES = ("packs.py", "stylesheets.py")


def release_digest() -> str:
    """Changes with any file of the front end, and with Django, whose admin has files too."""
    digest = hashlib.sha256(django.__version__.encode())
    patterns = ("static/**/*", "templates/**/*", "locale/*.po")
    for path in sorted(path for pattern in patterns for path in FRONTEND.glob(pattern)):
        if path.is_file():
            digest.update(path.relative_to(FRONTEND).as_posix().encode() + path.read_bytes())
    for name in _MAKE_STATIC_FILES:
        digest.update(Path(__file__).with_name(name).read_bytes())
    return digest.hexdigest()[:12]
