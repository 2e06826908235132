"""Static files: translated and compressed once per release, and served in front of Django."""

import contextlib
import gzip
import shutil
import tempfile
import time
from pathlib import Path
from typing import cast

import brotli
from babel.messages import Catalog
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.exceptions import ImproperlyConfigured
from servestatic import ServeStaticASGI

from games.core.realtime.sockets import Application
from rouge_noir import catalogues

_KEEP_OLD_RELEASES_SECONDS = 30 * 24 * 3600
_MARKER = ".rouge-noir"
_COMPRESSIBLE = (".css", ".js", ".json", ".svg")
# The best, 11, which ServeStatic's own compressor uses, would add 20 s to a release's first start.
_BROTLI_QUALITY = 6


def with_static_files(application: Application) -> Application:
    if not settings.STATIC_ROOT.is_dir():
        try:
            collect(catalogues.read_all())
        except OSError as error:
            raise ImproperlyConfigured(
                f"Cannot write this release's static files to {settings.STATIC_ROOT.parent} "
                f"({error.strerror}). Make room there, or set ROUGE_NOIR_STATIC_DIR."
            ) from None
    served = ServeStaticASGI(application, max_age=0, immutable_file_test=f"^{settings.STATIC_URL}")
    for prefix in ("/static/", settings.STATIC_URL):
        served.add_files(settings.STATIC_ROOT, prefix)
    return cast(Application, served)


def collect(languages: dict[str, Catalog]) -> None:
    """Fills STATIC_ROOT in one step, since several processes may start at once."""
    root = settings.STATIC_ROOT
    root.parent.mkdir(parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(dir=root.parent))
    try:
        for finder in get_finders():
            for name, storage in finder.list(["*.map"]):
                _write(draft / name, Path(storage.path(name)).read_bytes())
        for language, catalogue in languages.items():
            _add_language(draft, language, catalogue)
        (draft / _MARKER).touch()
        with contextlib.suppress(OSError):  # another process finished first
            draft.rename(root)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    _remove_old_releases(root.parent)


def _add_language(root: Path, language: str, catalogue: Catalog) -> None:
    """Copies dist/ to dist-fr/ or the like, where each bundle starts with its own translations."""
    catalogues.write_for_django(language, catalogue, root / "locale")
    table, copy = catalogues.table_for_scripts(language, catalogue), root / f"dist-{language}"
    for path in (root / "dist").rglob("*.js"):
        bundle = path.read_text(encoding="utf-8")
        translated = catalogues.as_script(catalogues.used_by(bundle, table)) + bundle
        _write(copy / path.relative_to(root / "dist"), translated.encode())
    # With DEBUG on, a page loads this before the sources.
    _write(copy / "translations.js", catalogues.as_script(table).encode())


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    if path.suffix in _COMPRESSIBLE:
        Path(f"{path}.gz").write_bytes(gzip.compress(content, compresslevel=6, mtime=0))
        Path(f"{path}.br").write_bytes(brotli.compress(content, quality=_BROTLI_QUALITY))


def _remove_old_releases(parent: Path) -> None:
    """Keeps the latest, since during an upgrade the last release still serves its own."""
    newest_first = sorted(parent.glob(f"*/{_MARKER}"), key=lambda path: -path.stat().st_mtime)
    for marker in newest_first[2:]:
        if time.time() - marker.stat().st_mtime > _KEEP_OLD_RELEASES_SECONDS:
            shutil.rmtree(marker.parent, ignore_errors=True)
