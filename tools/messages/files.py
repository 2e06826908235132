"""The .po files: one for each language."""

from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import write_po

ROOT = Path(__file__).parents[2]
LOCALE = ROOT / "frontend/locale"


def paths() -> list[Path]:
    return sorted(LOCALE.glob("*.po"))


def write(path: Path, catalogue: Catalog) -> None:
    """In order of source file, so that work on different features merges cleanly."""
    for message in sorted(entries(catalogue), key=_place):
        catalogue.delete(message.id, message.context)
        catalogue[message.id] = message
    with path.open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


def update(catalogue: Catalog, template: Catalog) -> None:
    """Adds the new messages, and drops those no longer used."""
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)


def blank(locale: str) -> Catalog:
    heading = "# Rouge et Noir. docs/translating.md says how to work on this file."
    return Catalog(locale, header_comment=heading, project="Rouge et Noir", fuzzy=False)


def entries(catalogue: Catalog) -> list[Message]:
    """Without the header, which gettext keeps as a message."""
    return [message for message in catalogue if message.id]


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """A message or a translation as its plural forms, of which most have one."""
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def key(message: Message) -> tuple[str, str]:
    return message.context or "", forms(message.id)[0]


def _place(message: Message) -> tuple[str, ...]:
    return min((name for name, _ in message.locations), default=""), *key(message)
