"""What identifies this release to a browser's cache."""

import hashlib
from pathlib import Path

import django

import frontend

FRONTEND = Path(frontend.__file__).parent


def release_digest() -> str:
    """Changes with any static file or template, and with Django, whose admin has files too."""
    digest = hashlib.sha256(django.__version__.encode())
    for path in sorted([*FRONTEND.glob("static/**/*"), *FRONTEND.glob("templates/**/*")]):
        if path.is_file():
            digest.update(path.relative_to(FRONTEND).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:12]
