"""Static files: packed and compressed once per release, and served in front of Django."""

import contextlib
import gzip
import shutil
import tempfile
import time
from pathlib import Path

import brotli
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.exceptions import ImproperlyConfigured
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from games.core.realtime.asgi_types import Application
from games.core.text.languages import is_offered
from rouge_noir import stylesheets
from rouge_noir.catalogues import compiling
from rouge_noir.packs import pack_file, site_packs
from rouge_noir.release import FRONTEND
from rouge_noir.remembered import remembering

_KEEP_OLD_RELEASES_SECONDS = 30 * 24 * 3600
_MARKER = ".rouge-noir"
# The best, 11, would add half a minute to the first start of a release.
_BROTLI_QUALITY = 6


class _Files(ServeStaticASGI):  # type: ignore[misc]
    def path_within_root(self, root: object, path: object) -> bool:
        """The folder holds only copies, so each start need not look for links out of it."""
        return True


def with_static_files(application: Application) -> Application:
    root = _collected()
    served = _Files(
        application,
        root=root,
        prefix="/static/",
        max_age=0,
        immutable_file_test=lambda path, url: url.startswith(settings.STATIC_URL),
    )
    served.add_files(root, prefix=settings.STATIC_URL)
    return remembering(served, str(settings.STATIC_URL))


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
    compressor = Compressor(use_zstd=False, use_brotli=False, quiet=True)
    for finder in get_finders():
        for name, storage in finder.list(["*.map"]):
            source, target = Path(storage.path(name)), directory / name
            if source.suffix == ".css" and source.is_relative_to(FRONTEND):
                _write(target, stylesheets.joined(source))
                continue
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
            if compressor.should_compress(name):
                list(compressor.compress(str(target)))
    _add_packs(directory, settings.LANGUAGE_CODE, {})
    _add_languages(directory)
    (directory / _MARKER).touch()


def _add_languages(directory: Path) -> None:
    catalogues, english = compiling.read_all(), FRONTEND / "static" / "js"
    compiling.write_for_django(catalogues, directory / "locale")
    for language, catalogue in catalogues.items():
        copy = directory / compiling.in_language("js", language)
        shutil.copytree(english, copy, copy_function=shutil.copyfile)
        # Modules fetch their data from beside themselves.
        for data in (directory / "js").rglob("*.json.gz"):
            shutil.copyfile(data, copy / data.relative_to(directory / "js"))
        translations = {}
        for path, source in compiling.translated_modules(language, catalogue, copy):
            name = f"js/{path.relative_to(copy).as_posix()}"
            translations[name] = source.removesuffix(path.read_text(encoding="utf-8"))
            path.write_text(source, encoding="utf-8")
        _add_packs(directory, language, translations)


def _add_packs(directory: Path, language: str, translations: dict[str, str]) -> None:
    packs, folder = site_packs(), compiling.in_language("js", language)
    for name in packs.names:
        source = packs.source(name, folder, translations)
        _write(directory / pack_file(name, language), source, compress=is_offered(language))


def _write(path: Path, text: str, *, compress: bool = True) -> None:
    content = text.encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    if compress:
        Path(f"{path}.gz").write_bytes(gzip.compress(content, compresslevel=6, mtime=0))
        Path(f"{path}.br").write_bytes(brotli.compress(content, quality=_BROTLI_QUALITY))


def _remove_old_releases(parent: Path) -> None:
    """Not at once: during an upgrade, a process of the last release still serves its own."""
    newest_first = sorted(parent.glob(f"*/{_MARKER}"), key=lambda path: -path.stat().st_mtime)
    for marker in newest_first[2:]:
        if time.time() - marker.stat().st_mtime > _KEEP_OLD_RELEASES_SECONDS:
            shutil.rmtree(marker.parent, ignore_errors=True)
