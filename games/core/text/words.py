"""Text that takes the reader's language when it is shown, not when it is made."""

import re
from collections.abc import Iterable
from contextlib import AbstractContextManager
from datetime import date, datetime
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, TypeAlias

from babel import Locale, dates, lists, numbers, units
from django.conf import settings
from django.utils import translation
from django.utils.functional import lazy
from django.utils.translation import gettext, pgettext

from games.core.site_days import date_of
from games.core.text import languages

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Text: TypeAlias = "StrOrPromise"
"""A string, a lazy translation, or a `Reason` from the engine or the solver."""


def worded(text: object, language: str | None = None) -> str:
    """`text`, or an exception's message, in `language` or else the active one."""
    if language is not None:
        with translation.override(language):
            return worded(text)
    shown = str(text)
    reword = getattr(shown, "worded", None)
    return shown if reword is None else str(reword(translation))


def in_english() -> AbstractContextManager[None]:
    """For what is stored or goes to many readers, whoever's request it is made in."""
    return translation.override(settings.LANGUAGE_CODE)


@cache
def locale_of(language: str) -> Locale:
    return Locale.parse(translation.to_locale(language.removesuffix("-xa")))


def _locale() -> Locale:
    return locale_of(languages.active())


def _filled(message: Any, **values: object) -> str:
    # Numbers stay numbers, as a lazy plural picks its form by one of them.
    shown = {name: v if isinstance(v, int | float) else worded(v) for name, v in values.items()}
    if isinstance(count := values.get("count"), int):
        shown["count"] = _Count(count)
    return str(message % shown)


class _Count(int):
    def __str__(self) -> str:
        return _number(int(self))


def _number(value: float, decimals: int = 0) -> str:
    return _number_in(languages.active(), value, decimals)


@lru_cache(maxsize=1024)
def _number_in(language: str, value: float, decimals: int) -> str:
    pattern = f"#,##0.{'0' * decimals}" if decimals else "#,##0"
    return numbers.format_decimal(value, pattern, locale_of(language))


def _listed(items: Iterable[object], either: bool = False) -> str:
    return lists.format_list([*map(worded, items)], "or" if either else "standard", _locale())


filled = lazy(_filled, str)
"""A lazy message with its `%(name)s` filled in. `count` is written as `number` writes it."""
number = lazy(_number, str)
"""1,200 or 1 200."""
listed = lazy(_listed, str)
"""A, B and C; with `either`, A, B or C."""


def percent(share: float) -> str:
    """0.25 is 25%."""
    return numbers.format_percent(share, locale=_locale())


def size(count: int) -> str:
    """Of a file or a disk: 3.5 MB, or 3,5 Mo."""
    unit, amount = ("gigabyte", count / 1e9) if count >= 1e9 else ("megabyte", count / 1e6)
    pattern = "#,##0.#" if amount < 10 else "#,##0"
    return units.format_unit(amount, f"digital-{unit}", "short", pattern, _locale())


def day(moment: date, style: str = "long") -> str:
    """`style` is full, long (3 May 2026), medium, short, or a CLDR skeleton such as MMMMd."""
    shown = date_of(moment) if isinstance(moment, datetime) else moment
    return _day_in(languages.active(), shown, style)


@lru_cache(maxsize=1024)
def _day_in(_active_language: str, moment: date, style: str) -> str:
    if style in ("full", "long", "medium", "short"):
        shown = dates.format_date(moment, style, _locale())
    else:
        shown = dates.format_skeleton(style, moment, locale=_locale())
    # Translators: as in "1 May". The standard date formats leave out the ordinal of "1er mai".
    first = pgettext("first day of a month", "1")
    return re.sub(r"\b1(?=\s[^\W\d])", lambda _: first, shown)


def moment(when: datetime) -> str:
    """Sunday, 3 May 2026 at 02:00 UTC: in the site's time zone, when the reader's is not known."""
    local = when.astimezone(settings.DAY_ZONE)
    parts = {"day": day(local.date(), "full"), "time": f"{local:%H:%M %Z}"}
    return gettext("%(day)s at %(time)s") % parts


def ordinal(place: int) -> str:
    """1st, or 1er."""
    forms = {
        "one": pgettext("ordinal: one", "%(number)sst"),
        "two": pgettext("ordinal: two", "%(number)snd"),
        "few": pgettext("ordinal: few", "%(number)srd"),
    }
    form = forms.get(_locale().ordinal_form(place)) or pgettext("ordinal: other", "%(number)sth")
    return form % {"number": _number(place)}
