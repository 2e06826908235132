"""Refuses plainly obscene names, in the site's languages. What is arguable is left to reports.

Word lists from libraries are made for chat, and refuse people called Dick, Cox or Condom. A word
is listed here only if it is obscene far more often than it is a name.
"""

import re
import unicodedata
from itertools import groupby

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from games.accounts.names import is_printable, plain_name, skeleton
from games.core.errors import Refused
from games.core.text.words import Text

# Refused inside a longer word too.
_ANYWHERE = """
    fuck fcuk nigger asshole arsehole cocksuck dicksuck dickhead suckmydick suckmycock
    bullshit shithead shithole pieceofshit sonofabitch blowjob handjob cumshot gangbang pornhub
    pornstar heilhitler siegheil adolfhitler
    connard connasse filsdepute niquetamere niquetarace sucemabite trouducul bougnoul
    salenegre salejuif salearabe
    arschloch arschfick hurensohn schwanzlutsch fickdich kinderfick judensau drecksjude
    hijodeputa hijadeputa hijoputa hijueputa gilipollas chupapolla chupamela chingatumadre
    conchatumadre conchadetumadre comemierda
"""
_INNOCENT = "snigger"
# Refused at the end of a word, but not in the middle: D'Acunto, Enculescu and PhucKhang are fine.
_AT_THE_END = "cunt cunty phuck phucker phucking encule enculer enculeur"
# Refused only as a whole word: Yamashita, Penistone and Bitche are fine.
_WORDS = """
    shit shite shitty shitter shitting bitch biatch btch fck fuq fukyou whore slut slutty twat
    wanker nigga niggaz faggot rapist hitler penis vagina pussy boobs jizz porno bollocks dumbass
    fatass bigdick bigcock bigtits mydick mycock cockhead dickface
    merde pute putain salope saloperie couille branleur branlette grossebite mabite groscon
    grosseconne salecon saleconne salepede salepd teub
    scheisse scheiss arsch fotze ficken wichser nutte schlampe schwuchtel kanake missgeburt
    mierda puta puto cabron pendejo pendeja maricon culero mamahuevo malparido sudaca
"""
_BEFORE = (
    "big lil little mr my your ur dumb stupid holy super dog horse eat gros grosse sale petite"
)
_AFTER = "s es head face hole bag lord king queen master boy girl man lover eater licker sucker"

_DISGUISES = {
    "a": "4@*",
    "b": "8",
    "e": "3*",
    "g": "69",
    "i": "1!*",
    "l": "1",
    "o": "0*",
    "s": "5$",
    "t": "7",
    "u": "v*",
}
_LATIN_LETTER = re.compile(r"LATIN .*LETTER (?:SMALL CAPITAL )?([A-Z])\b")


def _spelling(word: str, *, doubles: bool) -> str:
    """Any letter may be disguised or drawn out. Without `doubles`, Twatt is not twat."""
    pattern = ""
    for letter, run in groupby(word):
        one, times = f"[{letter}{_DISGUISES.get(letter, '')}]", len(list(run))
        pattern += f"{one}{{{times},}}" if doubles else f"(?:{one}{{{times}}}|{one}{{3,}})"
    return pattern


def _any_of(words: str, *, doubles: bool = False) -> str:
    return "|".join(_spelling(word, doubles=doubles) for word in words.split())


def _dressed(core: str) -> re.Pattern[str]:
    padding = r"[\dx!*@$]*"
    before, after = f"(?:{_any_of(_BEFORE)}){{0,2}}", f"(?:{_any_of(_AFTER)}){{0,2}}"
    return re.compile(f"{padding}{before}(?:{core}){after}{padding}")


_ending = rf"(?:{_any_of(_AT_THE_END, doubles=True)})(?=(?:{_any_of(_AFTER)})?[\dx!*@$]*$)"
_inside = re.compile(f"{_any_of(_ANYWHERE, doubles=True)}|{_ending}")
_split_up = _dressed(f"(?:{_inside.pattern})(?:er|ed|ing)?")
_whole = _dressed(_any_of(_WORDS))


def validate_decent(name: str) -> None:
    """A Django validator for any new name that others will see. Bound its length first."""
    if is_obscene(name):
        raise ValidationError(_("That name could offend. Choose another."), code="obscene")


def checked_title(typed: str, most: int, *, too_long: Text, blank: Text) -> str:
    """The name of a club or a tournament. Unlike a player's, it can have any punctuation."""
    title = plain_name(typed)
    if len(title) > most:
        raise Refused(too_long, status=422)
    if not (is_printable(title) and any(map(str.isalnum, title))):
        raise Refused(blank, status=422)
    try:
        validate_decent(title)
    except ValidationError as error:
        raise Refused(error.messages[0], status=422) from None
    return title


def is_obscene(name: str) -> bool:
    typed = plain_name(name)
    words = _words_in(typed)
    humps = _words_in(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", typed))
    # "s h i t" is a word, but the "mer de" of "Mer de Glace" is not.
    spelt_out = ["".join(run) for length, run in groupby(words, len) if length == 1]
    joined = ["".join(words[a:b]) for b in range(len(words) + 1) for a in range(b - 1)]
    return (
        any(_inside.search(word.replace(_INNOCENT, " ")) for word in [*words, *humps, *spelt_out])
        or any(map(_split_up.fullmatch, joined))
        or any(map(_whole.fullmatch, [*words, *humps, *spelt_out, "".join(words)]))
    )


def _words_in(text: str) -> list[str]:
    letters = "".join(map(_as_latin, unicodedata.normalize("NFKD", text.casefold())))
    return re.findall(r"(?:[^\W_]|[!*@$])+", letters)


def _as_latin(character: str) -> str:
    if character.isascii():
        return character
    if unicodedata.combining(character):
        return ""
    if latin := _LATIN_LETTER.match(unicodedata.name(character, "")):
        return latin[1].lower()
    # A skeleton writes m as rn, and a plain stroke may stand for an i or an l.
    return skeleton(character).replace("rn", "m").replace("l", "1").replace("i", "1")
