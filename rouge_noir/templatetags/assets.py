"""`{% module %}` and `{% stylesheet %}` name a source, and load its bundle unless DEBUG is on."""

import json
from functools import cache
from pathlib import Path

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import to_locale

from games.core.text import languages

register = template.Library()

_SCRIPT = '<script type="module" src="{}"></script>'


@register.simple_tag
def stylesheet(name: str) -> SafeString:
    return _link(name if settings.DEBUG else f"dist/{name}")


@register.simple_tag
def module(name: str) -> SafeString:
    return _scripts(name, languages.active(), settings.DEBUG)


@cache
def _link(name: str) -> SafeString:
    return format_html('<link rel="stylesheet" href="{}">', static(name))


@cache
def _scripts(name: str, language: str, debug: bool) -> SafeString:
    is_translated = Path(settings.LOCALE_PATHS[0], to_locale(language)).is_dir()
    folder = f"dist-{language}" if is_translated else "dist"
    if debug:
        names = [f"{folder}/translations.js", name] if is_translated else [name]
        return format_html_join("", _SCRIPT, zip(map(static, names)))
    manifest = json.loads((settings.FRONTEND_DIR / "static/dist/manifest.json").read_bytes())
    entry, *chunks = (static(folder + file.removeprefix("dist")) for file in manifest[name])
    # The browser would otherwise learn of the chunks only when the entry has arrived.
    preloads = format_html_join("", '<link rel="modulepreload" href="{}">', zip(chunks))
    return format_html(_SCRIPT, entry) + preloads
