"""Tags and filters that every template has with no `load`, even mail and error pages."""

from datetime import datetime

from django import template
from django.conf import settings
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.core.text import languages, words

register = template.Library()

# Pages that belong to a link of the header without being under its address. The first match counts.
_DOORS = (
    ("/deal", "/play"),
    ("/leaderboards/ratings", "/races"),
    ("/puzzles", "/guide"),
    ("/tournaments", "/clubs"),
    ("/join", "/clubs"),
)

register.filter("day", words.day)
register.filter("nth", words.ordinal)
register.filter("percent", words.percent)
register.filter("size", words.size)
register.filter("worded", words.worded)


@register.filter
def number(value: float, decimals: int = 0) -> str:
    return str(words.number(value, decimals))


@register.filter
def listed(items: list[object]) -> str:
    return str(words.listed(items))


@register.filter
def local_time(when: datetime, style: str = "time") -> SafeString:
    """Write a moment, or only its `"day"`. Every page's script puts it in the reader's time."""
    shown = words.day(when) if style == "day" else words.moment(when)
    element = '<time data-local="{}" datetime="{}">{}</time>'
    return format_html(element, style, when.isoformat(timespec="seconds"), shown)


@register.simple_tag
def language_tag() -> str:
    return languages.tag(languages.active())


@register.simple_tag
def offered_languages() -> list[dict[str, object]]:
    return [
        {"tag": languages.tag(code), "name": name, "is_current": code == languages.active()}
        for code, name in settings.LANGUAGES
    ]


@register.simple_tag
def site_name() -> str:
    return settings.SITE_NAME


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, href: str, label: object) -> SafeString:
    """Draws a link of the header. A template for each was a tenth of a page's cost."""
    path = getattr(context.get("request"), "path", "")
    door = next((door for start, door in _DOORS if f"{path}/".startswith(f"{start}/")), path)
    current = "page" if path == href else "true" * f"{door}/".startswith(f"{href}/")
    marked = current and format_html(' aria-current="{}"', current)
    return format_html('<a href="{}"{}>{}</a>', href, marked, label)
