"""`{% module %}`: a script, with all that it imports fetched at once instead of in a chain."""

import posixpath
import re
from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.core import languages
from rouge_noir.catalogues.compiling import in_language
from rouge_noir.release import FRONTEND

register = template.Library()

_STATIC_IMPORT = re.compile(r'^(?:import|export)\s(?:[^;"]*?\sfrom\s)?"(\.[^"]+)"', re.MULTILINE)


@cache
def module_graph(entry: str) -> tuple[str, ...]:
    """`entry`, then every module that it imports, directly or not; `import()` is left out."""
    found = [entry]
    for name in found:
        source = (FRONTEND / "static" / name).read_text(encoding="utf-8")
        for relative in _STATIC_IMPORT.findall(source):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
            if imported not in found:
                found.append(imported)
    return tuple(found)


@register.simple_tag
def module(entry: str) -> SafeString:
    language = languages.active()
    first, *rest = (static(in_language(name, language)) for name in module_graph(entry))
    preloads = format_html_join("", '<link rel="modulepreload" href="{}">', zip(rest))
    return format_html('<script type="module" src="{}"></script>{}', first, preloads)
