"""Reasons: a code with parameters, which reads as English until someone asks for other words."""

from dataclasses import dataclass
from gettext import NullTranslations
from typing import Any, Protocol

_phrases: dict[str, "Phrase"] = {}


class Translations(Protocol):
    def gettext(self, message: str, /) -> str: ...
    def ngettext(self, one: str, many: str, count: int, /) -> str: ...


_ENGLISH = NullTranslations()


class Reason(str):
    """As a string it is the English. A parameter is a number, plain text, or another Reason."""

    code: str
    parameters: dict[str, int | str]

    def __new__(cls, code: str, parameters: dict[str, int | str]) -> "Reason":
        reason = super().__new__(cls, _phrases[code].say(_ENGLISH, parameters))
        reason.code, reason.parameters = code, parameters
        return reason

    def __getnewargs__(self) -> tuple[str, dict[str, int | str]]:  # type: ignore[override]
        return self.code, self.parameters

    def __str__(self) -> str:
        """Itself, so that `str(error)` keeps the code."""
        return self

    def worded(self, translations: Translations) -> str:
        values = {
            name: value.worded(translations) if isinstance(value, Reason) else value
            for name, value in self.parameters.items()
        }
        return _phrases[self.code].say(translations, values)

    def as_json(self) -> dict[str, Any]:
        """For storing. A code that has been stored must keep its name and its parameters."""
        values = {
            name: value.as_json() if isinstance(value, Reason) else value
            for name, value in self.parameters.items()
        }
        return {"code": self.code, **values}

    @staticmethod
    def from_json(stored: dict[str, Any]) -> "Reason":
        values = {
            name: Reason.from_json(value) if isinstance(value, dict) else value
            for name, value in stored.items()
            if name != "code"
        }
        return Reason(stored["code"], values)


@dataclass(frozen=True)
class Phrase:
    """Call it with its parameters to get a Reason. Its English is also its key in a catalogue."""

    code: str
    english: str

    def __post_init__(self) -> None:
        if _phrases.setdefault(self.code, self) != self:
            raise ValueError(f"Two phrases have the code {self.code}.")

    def __call__(self, **parameters: int | str) -> Reason:
        return Reason(self.code, parameters)

    def say(self, translations: Translations, values: dict[str, int | str]) -> str:
        text = self._pattern(translations, values) % values
        # A whole sentence may start with a parameter, such as "the 6♥".
        is_sentence = self.english.endswith(".") and not self.english[0].islower()
        return text[0].upper() + text[1:] if is_sentence else text

    def _pattern(self, translations: Translations, values: dict[str, int | str]) -> str:
        return translations.gettext(self.english)


@dataclass(frozen=True)
class CountedPhrase(Phrase):
    """Its `count` parameter picks the form."""

    plural: str

    def _pattern(self, translations: Translations, values: dict[str, int | str]) -> str:
        return translations.ngettext(self.english, self.plural, int(values["count"]))


# Translators: how thousands are set off, as in 2,000.
_THOUSANDS = Phrase("thousands", "%(thousands)s,%(units)s")


def grouped(number: int) -> str:
    """2,000, or as the reader's language writes it."""
    thousands, units = divmod(number, 1000)
    return (
        _THOUSANDS(thousands=grouped(thousands), units=f"{units:03}") if thousands else str(units)
    )
