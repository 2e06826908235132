"""The links of the site's header. A template for each was a tenth of a page's cost."""

from functools import lru_cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, href: str, label: object) -> SafeString:
    path = getattr(context.get("request"), "path", "")
    return _link(href, str(label), "page" if path == href else "true" * (f"{href}/" in path))


@lru_cache(maxsize=256)
def _link(href: str, label: str, current: str) -> SafeString:
    marked = current and format_html(' aria-current="{}"', current)
    return format_html('<a href="{}"{}>{}</a>', href, marked, label)
