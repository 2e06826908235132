"""What a player's name can be, and when two names are the same."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from precis_i18n import get_profile

from games.accounts.lookalikes import skeleton

# They would pass for the site itself, or for a label on a leaderboard. Du and Tú are real names.
_RESERVED = (
    *("admin", "administrator", "moderator", "root", "staff", "support", "system"),
    *("rouge et noir", "rouge noir", "anonymous", "deleted", "ghost", "guest", "me", "you"),
    *("administrateur", "modérateur", "anonyme", "supprimé", "fantôme", "invité", "moi", "vous"),
    *("moderation", "betreiber", "anonym", "gelöscht", "geist", "gast", "ich"),
    *("administrador", "moderador", "anónimo", "eliminado", "fantasma", "invitado"),
)
# The site's own labels go on with a number or a name, so no name may start with one.
_LABELS = (
    *("deleted player", "deleted account", "computer", "ghost of"),
    *("joueur supprimé", "compte supprimé", "ordinateur", "fantôme d'"),
    *("gelöschtes konto", "geist von", "cuenta eliminada", "máquina nivel", "fantasma de"),
)

_PLAIN_PUNCTUATION = str.maketrans(dict.fromkeys("‘’‛´`′", "'") | dict.fromkeys("‐‑–", "-"))
# The last five belong to the spelling of Catalan, Japanese, Hebrew and Tibetan.
_PUNCTUATION = "'_.-\u00b7\u30fb\u05f3\u05f4\u0f0b"
_ALIKE_SCRIPTS = {"LATIN", "GREEK", "CYRILLIC", "CHEROKEE"}
_MOST_MARKS = 4
_IDENTIFIER = get_profile("UsernameCasePreserved")  # RFC 8265


def plain_name(typed: str) -> str:
    """Drops what a keyboard or a paste adds: spaces, wide letters, curls, invisible marks."""
    visible = "".join(each for each in typed if not _is_invisible(each))
    normal = unicodedata.normalize("NFKC", visible.translate(_PLAIN_PUNCTUATION))
    return " ".join(normal.translate(_PLAIN_PUNCTUATION).split())


def _is_invisible(character: str) -> bool:
    is_selector = "VARIATION SELECTOR" in unicodedata.name(character, "")
    return is_selector or unicodedata.category(character) == "Cf"


def name_key(name: str) -> str:
    """Equal for names that differ only by case or composition, or that look the same.

    It is stored, so any change to it needs a migration.
    """
    return skeleton(plain_name(name))


def same_spelling(one: str, other: str) -> bool:
    """Stricter than equal keys: look-alikes differ."""
    return plain_name(one).casefold() == plain_name(other).casefold()


def is_reserved(name: str) -> bool:
    return _letters(name) in map(_letters, _RESERVED) or _is_label(name)


def _is_label(name: str) -> bool:
    return _letters(name).startswith(tuple(map(_letters, _LABELS)))


def _letters(name: str) -> str:
    """The key without its spaces, punctuation and accents."""
    return "".join(filter(str.isalnum, name_key(name)))


def validate_name(typed: str) -> None:
    name = plain_name(typed)
    if not (name[:1].isalnum() and name_key(name)[:1] != "'" and all(map(_is_allowed, name))):
        raise ValidationError(
            _(
                "A name can have letters, digits, spaces and ' _ . - and starts with a "
                "letter or digit."
            )
        )
    if not all(map(_is_sound, re.findall(r"[^ '_.-]+", name))):
        raise ValidationError(
            _(
                "That name has a character that is invisible or out of place, or mixes "
                "alphabets within a word."
            )
        )
    # Sign-up reserves more. A host can still call a program `computer-1`.
    if " " in name and _is_label(name):
        raise ValidationError(_("That name is reserved. Choose another."))


def _is_allowed(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN" or character in f" {_PUNCTUATION}"


def _is_sound(word: str) -> bool:
    try:
        _IDENTIFIER.enforce(word)
    except UnicodeError:
        return False
    scripts = {unicodedata.name(each, "").partition(" ")[0] for each in word}
    return len(scripts & _ALIKE_SCRIPTS) < 2 and _marks_are_sound(word)


def _marks_are_sound(word: str) -> bool:
    """Each is on a letter. A repeated one may not show, and a pile spills over other lines."""
    marks = ""
    for index, each in enumerate(unicodedata.normalize("NFD", word)):
        if not unicodedata.category(each).startswith("M"):
            marks = ""
        elif index == 0 or each in marks or len(marks) == _MOST_MARKS:
            return False
        else:
            marks += each
    return True
