"""Numbers, dates and reasons in the page's language. Every template has these, with no `load`."""

from django import template
from django.conf import settings

from games.core.text import languages, words

register = template.Library()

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


@register.simple_tag
def language_tag() -> str:
    return languages.tag(languages.active())


@register.simple_tag
def offered_languages() -> list[dict[str, object]]:
    return [
        {"tag": languages.tag(code), "name": name, "is_current": code == languages.active()}
        for code, name in settings.LANGUAGES
    ]
