"""The results as a CSV file that a spreadsheet opens rightly."""

import csv
import io
import re
import unicodedata
from functools import cache
from itertools import product

from django.conf import settings
from django.utils.translation import gettext

from games.accounts.names import shown_name
from games.core.text.words import locale_of
from games.tournaments.standings import Standings

_BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel does not read the file as UTF-8."""
_TRUTHS = {"true", "false", "vrai", "faux", "wahr", "falsch", "verdadero", "falso"}
_WHOLE_NUMBER = re.compile(r"0|[1-9]\d{0,10}", re.ASCII)
_NUMBER_OR_TIME = re.compile(r"\d[\d .-]*|[\d.]+e-?\d+|\d\d? ?[ap]m|\d\d? [ap]", re.ASCII)


def as_text(name: str) -> str:
    """Put an apostrophe before a name that a spreadsheet would run or change into a value."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    is_number = _NUMBER_OR_TIME.fullmatch(plain) and not _WHOLE_NUMBER.fullmatch(plain)
    is_changed = is_number or _is_date(plain) or plain in _TRUTHS or not plain[:1].isalnum()
    return f"'{name}" if is_changed else name


def _is_date(text: str) -> bool:
    """Look for a number and the name of a month, in any of the site's languages."""
    months, others = _words_in_dates()
    words = set(re.findall(r"[^\d .-]+", text))
    return any(map(str.isdigit, text)) and bool(words & months) and words <= months | others


@cache
def _words_in_dates() -> tuple[set[str], set[str]]:
    # Spreadsheets know these spellings too, which Unicode's tables do not have.
    months, others = {"sep", "sept", "jän", "jänner", "mrz"}, {"de"}
    for language, _name in settings.LANGUAGES:
        locale = locale_of(language)
        for found, names in ((months, locale.months), (others, locale.days)):
            for context, width in product(("format", "stand-alone"), ("wide", "abbreviated")):
                found.update(name.casefold().rstrip(".") for name in names[context][width].values())
    return months, others


def results_csv(standings: Standings, separator: str) -> str:
    """Semicolons go with decimal commas, as a French spreadsheet expects both."""

    def number(points: float | None) -> str:
        text = "" if points is None else f"{points:.1f}".removesuffix(".0")
        return text.replace(".", ",") if separator == ";" else text

    tournament = standings.tournament
    played = tournament.rounds.filter(finished_at__isnull=False).count()
    rounds = [gettext("Round %(number)s") % {"number": each + 1} for each in range(played)]
    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator)
    heads = [gettext("Rank"), gettext("Player"), gettext("Kind"), gettext("Points"), *rounds]
    writer.writerow([*heads, gettext("Dropped round")] if tournament.drop_worst else heads)
    for row in standings.totals():
        points = map(number, [row.points, *row.round_points])
        dropped = [row.dropped] if tournament.drop_worst else []
        writer.writerow([row.rank, as_text(shown_name(row.player)), row.kind, *points, *dropped])
    return _BYTE_ORDER_MARK + file.getvalue()
