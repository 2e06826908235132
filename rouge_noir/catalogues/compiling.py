"""From each .po file: the .mo file that Django reads, and the bundles that browsers load."""

import gettext
import json
from collections import defaultdict
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from django.utils.translation import to_language, to_locale

from games.core.languages import PSEUDO
from games.core.words import locale_of
from rouge_noir.catalogues import files, scripts
from rouge_noir.catalogues.pseudo import pseudo_catalogue
from rouge_noir.catalogues.scripts import Found

_SAMPLE_COUNTS = (*range(200), 10**6)


def compile_into(directory: Path) -> None:
    catalogues = {to_language(path.stem): files.read(path) for path in files.paths()}
    catalogues[PSEUDO] = pseudo_catalogue(next(iter(catalogues.values())))
    bundles = _bundles()
    for language, catalogue in catalogues.items():
        folder = directory / to_locale(language)
        (folder / "LC_MESSAGES").mkdir(parents=True, exist_ok=True)
        with (folder / "LC_MESSAGES/django.mo").open("wb") as file:
            write_mo(file, catalogue)
        categories = _plural_categories(language, catalogue)
        for name, messages in bundles.items():
            script = _script(catalogue, messages, categories)
            (folder / f"{name}.js").write_text(script, encoding="utf-8")


def _bundles() -> dict[str, list[Found]]:
    bundles = defaultdict(list)
    for path in sorted(scripts.STATIC.glob("js/**/*.js")):
        for found in scripts.messages_in(path.read_text(encoding="utf-8")):
            bundles[scripts.bundle_of(path.relative_to(scripts.STATIC).as_posix())].append(found)
    return bundles


def _plural_categories(language: str, catalogue: Catalog) -> dict[str, int]:
    """gettext numbers its plural forms, and `Intl.PluralRules` names them."""
    name_of, index_of = locale_of(language).plural_form, gettext.c2py(catalogue.plural_expr)
    return {"other": catalogue.num_plurals - 1} | {name_of(n): index_of(n) for n in _SAMPLE_COUNTS}


def _script(catalogue: Catalog, messages: list[Found], categories: dict[str, int]) -> str:
    table: dict[str, str | dict[str, str]] = {}
    for found in messages:
        message = catalogue.get(found.id, found.context)
        if message is None or message.fuzzy or not all(texts := files.forms(message.string)):
            continue
        context, english = files.key(message)
        table[f"{context}\x04{english}" if context else english] = (
            {name: texts[index] for name, index in categories.items()}
            if message.pluralizable
            else texts[0]
        )
    text = json.dumps(table, ensure_ascii=False, separators=(",", ":"))
    return f"Object.assign(globalThis.translations??={{}},{text});\n"
