"""The results as a CSV file that a spreadsheet opens rightly."""

import csv
import io
import re
import unicodedata

from django.utils.translation import gettext

from games.tournaments.describing import totals
from games.tournaments.models import Tournament

_BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel does not read the file as UTF-8."""
_TRUTHS = {"true", "false", "vrai", "faux", "wahr", "falsch", "verdadero", "falso"}
# The words that can be part of a number, a date or a time, in the site's languages.
_IN_A_VALUE = re.compile(
    r"[eapht]|[ap]m|(jan|f[eé][bv]|mar|a[pv]r|ma[iy]|ju[nli]|aug|ao[uû]|sep|oct|nov|d[eé]c)\w*"
    r"|(jän|mär|mrz|okt|dez|ene|abr|ago|dic)\w*|de"
)


def as_text(name: str) -> str:
    """With an apostrophe in front, if a spreadsheet would take it for a formula or a value."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    words = re.findall(r"[^\W\d_]+", plain)
    is_value = any(map(str.isdigit, plain)) and all(map(_IN_A_VALUE.fullmatch, words))
    return f"'{name}" if is_value or plain in _TRUTHS or not plain[:1].isalnum() else name


def results_csv(tournament: Tournament, separator: str) -> str:
    """Semicolons go with decimal commas, as a French spreadsheet expects both."""

    def number(points: float | None) -> str:
        text = "" if points is None else f"{points:.1f}".removesuffix(".0")
        return text.replace(".", ",") if separator == ";" else text

    played = tournament.rounds.filter(finished_at__isnull=False).count()
    rounds = [gettext("Round %(number)s") % {"number": each + 1} for each in range(played)]
    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator)
    heads = [gettext("Rank"), gettext("Player"), gettext("Kind"), gettext("Points"), *rounds]
    writer.writerow([*heads, gettext("Dropped round")] if tournament.drop_worst else heads)
    for row in totals(tournament):
        points = map(number, [row.points, *row.round_points])
        dropped = [row.dropped] if tournament.drop_worst else []
        writer.writerow([row.rank, as_text(row.player), row.kind, *points, *dropped])
    return _BYTE_ORDER_MARK + file.getvalue()
