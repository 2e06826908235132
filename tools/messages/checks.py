"""What can be wrong with a catalogue."""

import re
from collections.abc import Iterator

from babel.messages import Catalog, Message

from tools.messages.files import entries, forms, key

PLACEHOLDER = re.compile(r"%\(\w+\)[sd]")
MARKUP = re.compile(r"</?[a-z][^<>]*>|&#?\w+;")
_NOT_PROSE = re.compile(rf"<(code|kbd)>.*?</\1>|\w+://\S+|{PLACEHOLDER.pattern}")
_PUNCTUATION = (
    (r"'", "needs ’ as its apostrophe"),
    (r"\.\.\.", "needs … for three dots"),
    (r"[\w ]%", "needs a no-break space before %"),
)
_TYPOGRAPHY = {
    "de": (
        *_PUNCTUATION,
        (r'["”«»]|(?<!\S)“|„[^“]*$', "needs „ “ as its quotation marks"),
        (r"—|\w - ", "needs – as its dash"),
    ),
    "es": (
        *_PUNCTUATION,
        (r'["“”„]|«\s|\s»', "needs « » as its quotation marks, with no space inside"),
        (r"(?:^|\?)[^¿]*\?", "needs ¿ to open a question"),
        (r"(?:^|!)[^¡]*!", "needs ¡ to open an exclamation"),
    ),
    "fr": (
        *_PUNCTUATION,
        (r"[^\u00a0\u202f;:!?][;!?]", "needs a no-break space before ; ! and ?"),
        (r"[^\u00a0\u202f]:(?!\S)| :", "needs a no-break space before a colon"),
        (r"«(?![\u00a0\u202f])|(?<![\u00a0\u202f])»", "needs no-break spaces inside « »"),
        (r'["“”]', "needs « » as its quotation marks"),
    ),
}
_CARD = r"%\((?:card|target|need)\)s"
# What would read wrongly once a placeholder is filled in.
_GRAMMAR = {
    "de": (
        (rf"(?i)\b(?:d(?:er|ie|as|en|em)|[vz][ou]m|zur) {_CARD}", "has an article before a card"),
    ),
    "es": ((rf"(?i)\b(?:a|de) {_CARD}", "would read “a el” or “de el” with a card"),),
}


def faults(catalogue: Catalog, template: Catalog) -> Iterator[tuple[Message, str]]:
    """`template` holds the messages that the source has now."""
    wanted = {key(message): message for message in entries(template)}
    for message in entries(catalogue):
        source = wanted.pop(key(message), None)
        if source is None or forms(source.id) != forms(message.id):
            yield message, "is no longer in the source"
        else:
            yield from ((source, fault) for fault in translation_faults(message, catalogue))
    for message in wanted.values():
        yield message, "is not in the catalogue"


def translation_faults(message: Message, catalogue: Catalog) -> Iterator[str]:
    english, translations = forms(message.id), forms(message.string)
    expected = catalogue.num_plurals if message.pluralizable else 1
    if not all(translations) or len(translations) != expected:
        yield "is not translated"
        return
    if message.fuzzy:
        yield "is marked fuzzy"
    allowed = {name for form in english for name in PLACEHOLDER.findall(form)}
    # A language may say "one card" in words. Its last form covers many numbers, so cannot.
    needed = set.intersection(*({*PLACEHOLDER.findall(form)} for form in english)) - {"%(count)s"}
    for index, text in enumerate(translations, 1):
        least = {*PLACEHOLDER.findall(english[-1])} if index == expected else needed
        if not least <= {*PLACEHOLDER.findall(text)} <= allowed or (
            _bare_percent(text) and not _bare_percent(english[-1])
        ):
            yield "has other placeholders than the English"
        if _markup(text) not in map(_markup, english) or not _is_nested(text, english[-1]):
            yield "has other markup than the English"
        prose = MARKUP.sub("", _NOT_PROSE.sub("x", text))
        language = str(catalogue.locale_identifier).partition("_")[0]
        yield from (why for wrong, why in _TYPOGRAPHY.get(language, ()) if re.search(wrong, prose))
        yield from (why for wrong, why in _GRAMMAR.get(language, ()) if re.search(wrong, text))


def _bare_percent(text: str) -> bool:
    return "%" in PLACEHOLDER.sub("", text.replace("%%", ""))


def _markup(text: str) -> list[str]:
    """Templates do not escape a translation, so a stray < or " counts too."""
    return sorted(re.findall(r'</?[a-z][^<>]*>|[<"]', text))


def _is_nested(text: str, english: str) -> bool:
    opened: list[str] = []
    for slash, name in re.findall(r"<(/?)([a-z]\w*)", text):
        if f"</{name}>" not in english:
            continue
        if not slash:
            opened.append(name)
        elif not opened or opened.pop() != name:
            return False
    return True
