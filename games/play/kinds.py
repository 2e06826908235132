"""Who played a game, and so which tables it is in."""

from typing import Literal, cast

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from games.core.errors import NotFound

PlayerKind = Literal["person", "guest", "program", "computer", "deleted"]


class Among(models.TextChoices):
    """Whose results a table holds. A held result is only in that of everyone."""

    PEOPLE = "people"
    PROGRAMS = "programs"
    ALL = "all"


def kind_of(account_kind: str, by_program: bool) -> PlayerKind:
    return "program" if by_program else cast(PlayerKind, account_kind)


def own_table(by_program: bool) -> Among:
    return Among.PROGRAMS if by_program else Among.PEOPLE


def results_among(among: Among, path: str = "") -> Q:
    """Those of `games_among` that a table ranks."""
    return games_among(among, path) & Q(**{f"{path}second_look": False})


def games_among(among: Among, path: str = "") -> Q:
    """Filters games or, with a `path` such as "game__", what leads to them."""
    wanted = {"struck": False}
    if among != Among.ALL:
        wanted |= {"held": False, "by_program": among == Among.PROGRAMS}
    return Q(**{path + field: value for field, value in wanted.items()})


def parse_among(text: str | None, default: Among) -> Among:
    """From the `players` of a page's or a socket's address."""
    if text and text not in Among.values:
        raise NotFound(_("A table lists “people”, “programs” or “all”."))
    return Among(text or default)
