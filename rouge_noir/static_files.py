"""Static files: compressed once per release, and served in front of Django."""

import contextlib
import shutil
import tempfile
import time
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.exceptions import ImproperlyConfigured
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from games.core.asgi_types import Application
from games.core.languages import is_offered
from rouge_noir.catalogues import compiling
from rouge_noir.release import FRONTEND

_KEEP_OLD_RELEASES_SECONDS = 30 * 24 * 3600
_MARKER = ".rouge-noir"


def with_static_files(application: Application) -> Application:
    root = _collected()
    served = ServeStaticASGI(
        application,
        root=root,
        prefix="/static/",
        max_age=0,
        immutable_file_test=lambda path, url: url.startswith(settings.STATIC_URL),
    )
    served.add_files(root, prefix=settings.STATIC_URL)
    return served  # type: ignore[no-any-return]


def _collected() -> Path:
    root = Path(settings.STATIC_ROOT)
    if not root.is_dir():
        try:
            _publish(root)
        except OSError as error:
            raise ImproperlyConfigured(
                f"Cannot write this release's static files to {root.parent} ({error.strerror}). "
                "Make room there, or set ROUGE_NOIR_STATIC_DIR."
            ) from None
        _remove_old_releases(root.parent)
    return root


def _publish(root: Path) -> None:
    root.parent.mkdir(parents=True, exist_ok=True)
    draft = Path(tempfile.mkdtemp(dir=root.parent))
    try:
        _collect_into(draft)
        with contextlib.suppress(OSError):  # another process finished first
            draft.rename(root)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _collect_into(directory: Path) -> None:
    thorough = Compressor(use_zstd=False, quiet=True)
    # Brotli would add seconds to the first start, for files that only staff and programmers load.
    quick = Compressor(use_zstd=False, use_brotli=False, quiet=True)
    for finder in get_finders():
        for name, storage in finder.list(["*.map"]):
            source, target = Path(storage.path(name)), directory / name
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
            compressor = thorough if source.is_relative_to(FRONTEND) else quick
            if compressor.should_compress(name):
                list(compressor.compress(str(target)))
    _add_languages(directory, thorough)
    (directory / _MARKER).touch()


def _add_languages(directory: Path, compressor: Compressor) -> None:
    catalogues, english = compiling.read_all(), directory / "js"
    compiling.write_for_django(catalogues, directory / "locale")
    for language, catalogue in catalogues.items():
        copy = shutil.copytree(english, directory / compiling.in_language("js", language))
        for path, source in compiling.translated_modules(language, catalogue, copy):
            path.write_text(source, encoding="utf-8")
            for compressed in path.parent.glob(f"{path.name}.*"):
                compressed.unlink()
            if is_offered(language):
                list(compressor.compress(str(path)))


def _remove_old_releases(parent: Path) -> None:
    """Not at once: during an upgrade, a process of the last release still serves its own."""
    newest_first = sorted(parent.glob(f"*/{_MARKER}"), key=lambda path: -path.stat().st_mtime)
    for marker in newest_first[2:]:
        if time.time() - marker.stat().st_mtime > _KEEP_OLD_RELEASES_SECONDS:
            shutil.rmtree(marker.parent, ignore_errors=True)
