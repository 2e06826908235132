"""Readers for environment variables. A wrong value stops start-up, and names the variable."""

import os
import unicodedata
from pathlib import Path
from urllib.parse import SplitResult, urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import platformdirs
from django.core.exceptions import ImproperlyConfigured

_ON = ("on", "true", "yes", "1")
_OFF = ("off", "false", "no", "0")

names_read: set[str] = set()


def text(name: str, default: str = "") -> str:
    """Blank counts as unset; quotes left over from an env file are dropped."""
    names_read.add(name)
    value = os.environ.get(name, "").strip()
    if len(value) > 1 and value[0] == value[-1] and value[0] in "'\"":
        value = value[1:-1]
    return value or default


def line(name: str, default: str = "", *, most: int) -> str:
    """Words for pages and mail headers, so line breaks become spaces."""
    value = " ".join(text(name, default).split())
    if len(value) > most:
        raise ImproperlyConfigured(f"{name} can have {most} characters; it has {len(value)}.")
    if any(unicodedata.category(each) in ("Cc", "Cs") for each in value):
        raise ImproperlyConfigured(f"{name} must be UTF-8 text with no control characters.")
    return value


def choice(name: str, *choices: str) -> str:
    """The first choice is the default."""
    value = text(name, choices[0]).lower()
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be one of {', '.join(choices)}; it is {value!r}.")
    return value


def switch(name: str, default: bool) -> bool:
    value = text(name).lower()
    if value and value not in _ON + _OFF:
        raise ImproperlyConfigured(f"{name} must be on or off; it is {value!r}.")
    return value in _ON if value else default


def number(name: str, default: int, least: int = 1) -> int:
    value = text(name, str(default))
    digits = value.replace(",", "").replace("_", "")
    if not (digits.isascii() and digits.isdigit()) or int(digits) < least:
        raise ImproperlyConfigured(
            f"{name} must be a whole number from {least} up; it is {value!r}."
        )
    return int(digits)


def time_zone(name: str, default: str) -> ZoneInfo:
    """Where the system has no database of zones, Python reads the tzdata package's."""
    value = text(name, default)
    try:
        return ZoneInfo(value)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ImproperlyConfigured(
            f"{name} must name a time zone, such as America/Los_Angeles; it is {value!r}."
        ) from None


def url(name: str, *schemes: str) -> SplitResult | None:
    """Errors never quote the value, which may hold a password."""
    value = text(name)
    if not value:
        return None
    try:
        parts = urlsplit(value)
        _ = parts.port
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} is not a valid URL. Check the port, and percent-encode the password."
        ) from None
    if parts.scheme not in schemes:
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ImproperlyConfigured(f"{name} must start with {starts}.")
    return parts


def data_directory() -> Path:
    default = platformdirs.user_data_dir("rouge-noir", appauthor=False)
    directory = Path(text("ROUGE_NOIR_DATA_DIR", default)).expanduser().absolute()
    try:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"ROUGE_NOIR_DATA_DIR: cannot make {directory} ({error.strerror})."
        ) from None
    return directory
