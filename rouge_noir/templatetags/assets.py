"""`{% module %}`: a script, with all that it imports fetched at once instead of in a chain."""

from functools import cache

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from games.core.text import languages
from rouge_noir.catalogues.compiling import in_language
from rouge_noir.packs import pack_file, site_packs

register = template.Library()


@register.simple_tag
def module(entry: str) -> SafeString:
    return _tags(entry, languages.active(), settings.DEBUG)


@cache
def _tags(entry: str, language: str, as_written: bool) -> SafeString:
    packs = site_packs()
    if as_written or entry not in packs.names:
        files = [in_language(name, language) for name in packs.graph(entry)]
    else:
        files = [pack_file(name, language) for name in (entry, *packs.needs(entry))]
    first, *rest = map(static, files)
    preloads = format_html_join("", '<link rel="modulepreload" href="{}">', zip(rest))
    return format_html('<script type="module" src="{}"></script>{}', first, preloads)
