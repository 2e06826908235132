"""What a player's name can be, and when two names are the same."""

import re
import unicodedata
from functools import cache

from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from precis_i18n import get_profile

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
# No player's name can have a comma, so these are never taken.
COMPUTER_NAMES = {level: f"Computer, level {level}" for level in range(1, 6)}
_LEVELS = {name: level for level, name in COMPUTER_NAMES.items()}

_PLAIN_PUNCTUATION = str.maketrans(dict.fromkeys("‘’‛´`′", "'") | dict.fromkeys("‐‑–", "-"))
# The last five belong to the spelling of Catalan, Japanese, Hebrew and Tibetan.
_PUNCTUATION = "'_.-\u00b7\u30fb\u05f3\u05f4\u0f0b"
_ALIKE_SCRIPTS = {"LATIN", "GREEK", "CYRILLIC", "CHEROKEE"}
_MOST_MARKS = 4
_IDENTIFIER = get_profile("UsernameCasePreserved")  # RFC 8265
_FREE_TEXT = get_profile("FreeFormClass")  # RFC 8264
_JOINERS = "\u200c\u200d"
_WITHOUT_JOINERS = str.maketrans("", "", _JOINERS)
_AROUND_A_JOINER = 3
_MOST_ROUNDS = 8


def plain_name(typed: str) -> str:
    """Drops what a keyboard or a paste adds: spaces, wide letters, curls, invisible marks."""
    visible = "".join(each for at, each in enumerate(typed) if not _is_invisible(typed, at))
    normal = unicodedata.normalize("NFKC", visible.translate(_PLAIN_PUNCTUATION))
    return " ".join(normal.translate(_PLAIN_PUNCTUATION).split())


def _is_invisible(text: str, at: int) -> bool:
    if text[at] in _JOINERS:
        return not _joins(text, at)
    is_selector = "VARIATION SELECTOR" in unicodedata.name(text[at], "")
    return is_selector or unicodedata.category(text[at]) == "Cf"


def _joins(text: str, at: int) -> bool:
    """Whether a joiner changes the shape of its neighbours, as it does in Persian or Hindi."""
    before = re.split(r"[\s\u200c\u200d]", text[max(0, at - _AROUND_A_JOINER) : at])[-1]
    after = text[at + 1 : at + 1 + _AROUND_A_JOINER].translate(_WITHOUT_JOINERS)
    try:
        _FREE_TEXT.enforce(before + text[at] + after)
    except UnicodeError:
        return False
    return True


def is_printable(name: str) -> bool:
    """`str.isprintable` would refuse the joiners that `plain_name` keeps."""
    return name.translate(_WITHOUT_JOINERS).isprintable()


def name_key(name: str) -> str:
    """Equal for names that differ only by case or composition, or that look the same in any case.

    It begins with `rough_key`, so that `look_alike` has few names to compare.
    It is stored, so any change to it needs a migration.
    """
    return f"{rough_key(name)}#{skeleton(_as_seen(name))}"


def rough_key(name: str) -> str:
    """Takes every i for an l. All names that could be mistaken for each other share one."""
    return skeleton(_as_seen(name)).replace("i", "l")


def look_alike(one: str, other: str) -> bool:
    """No one key can say this: Ian is ian and looks like lan, but is not Lan."""
    return name_key(one) == name_key(other) or outline(_as_seen(one)) == outline(_as_seen(other))


def _as_seen(name: str) -> str:
    return plain_name(name).translate(_WITHOUT_JOINERS)


def same_spelling(one: str, other: str) -> bool:
    """Stricter than equal keys: look-alikes differ."""
    return plain_name(one).casefold() == plain_name(other).casefold()


def is_reserved(name: str) -> bool:
    return _letters(name) in map(_letters, _RESERVED) or _is_label(name)


def _is_label(name: str) -> bool:
    return _letters(name).startswith(tuple(map(_letters, _LABELS)))


def _letters(name: str) -> str:
    """The key without its spaces, punctuation and accents."""
    return "".join(filter(str.isalnum, rough_key(name)))


def validate_name(typed: str) -> None:
    name = plain_name(typed)
    # The ʻokina is a letter, but by itself it passes for an apostrophe.
    starts_well = name[:1].isalnum() and rough_key(name).removeprefix("'")[:1].isalnum()
    if not (starts_well and all(map(_is_allowed, name))):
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
    return unicodedata.category(character)[0] in "LMN" or character in f" {_PUNCTUATION}{_JOINERS}"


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


def level_named(name: str) -> int | None:
    return _LEVELS.get(name)


def shown_name(name: str) -> str:
    """The names that the site gives are reserved, and stored in English."""
    if level := level_named(name):
        return gettext("Computer, level %(level)s") % {"level": level}
    return gettext("deleted player") if re.fullmatch(r"deleted player \w+", name) else name


def skeleton(text: str) -> str:
    """Give one spelling for all text that looks the same, by Unicode's confusables (UTS 39).

    It is blind to case too, so an I is an i here, and never an l. See `outline`.
    """
    text = _folded(text)
    for _round in range(_MOST_ROUNDS):
        before, text = text, _folded(text.translate(_replacements()))
        if text == before:
            break
    # A dot above an i or a j hides in the letter's own.
    return re.sub("(?<=[ilj])\u0307", "", text)


def outline(text: str) -> str:
    """Like `skeleton`, but a capital I is the l that it looks like, and a capital L is neither."""
    strokes = "".join(
        "l" if each.isupper() and skeleton(each) == "i" else each
        for each in unicodedata.normalize("NFKD", text)
    )
    return "L".join(map(skeleton, strokes.split("L")))


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())


@cache
def _replacements() -> dict[int, str]:
    """For text in lower case. A letter whose capital passes for a Latin one follows its capital."""
    prototypes = _prototypes()
    table = {ord(letter): prototype for letter, prototype in prototypes.items()}
    for capital, prototype in prototypes.items():
        small = capital.casefold()
        is_capital = small != capital and len(small) == 1 and small.upper() == capital
        if not (is_capital and prototype[0].isascii()):
            continue
        prototype = "i" if prototype == "l" else prototype
        table[ord(small)] = prototype
        # What the small letter looks like must go the same way, or the two would part.
        own = prototypes.get(small, "")
        if len(own) == 1 and not own.isascii():
            table.setdefault(ord(own), prototype)
    return table


def _prototypes() -> dict[str, str]:
    """The library lists each pair both ways round. A prototype is the one with many partners."""
    # Imported late, as it takes a tenth of a second.
    from confusable_homoglyphs.confusables import confusables_data

    def bare(text: str) -> str:
        return text.replace("\u200e", "")  # it wraps right-to-left letters in this mark

    def rank(text: str) -> tuple[int, int, str]:
        return -len(confusables_data[text]), -len(bare(text)), bare(text)

    return {
        bare(letter): bare(partners[0]["c"])
        for letter, partners in confusables_data.items()
        if len(bare(letter)) == 1 and len(partners) == 1 and rank(partners[0]["c"]) < rank(letter)
    }
