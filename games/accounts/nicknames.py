"""The nickname that a visitor is offered, so that they need not think of one."""

import secrets

from django.core.exceptions import ValidationError
from django.utils.translation import pgettext

from games.accounts.models import FormerName, User
from games.accounts.names import name_key
from games.core.words import in_english

_TRIED_AT_ONCE = 8


def suggest_nickname() -> str:
    """In the active language, and free just now. It has a number only once plain ones run short."""
    largest = 0
    while True:
        names = {name_key(name): name for name in (_drawn(largest) for _ in range(_TRIED_AT_ONCE))}
        taken = User.objects.filter(name_key__in=names).values_list("name_key", flat=True)
        former = FormerName.objects.filter(name_key__in=names).values_list("name_key", flat=True)
        if free := names.keys() - set(taken.union(former)):
            return names[free.pop()]
        largest = 100 * (largest or 1)


def _drawn(largest: int) -> str:
    number = f" {2 + secrets.randbelow(largest - 2)}" if largest else ""
    name = secrets.choice(plain_nicknames()) + number
    try:
        User._meta.get_field("username").run_validators(name)
    except ValidationError:
        # A translation may break the rules for names.
        with in_english():
            return secrets.choice(plain_nicknames()) + number
    return name


def plain_nicknames() -> list[str]:
    # Translators: any friendly adjectives. Each must fit every animal, whatever its gender.
    adjectives = pgettext(
        "nickname",
        "Bold, Brave, Bright, Calm, Clever, Daring, Eager, Gentle, Happy, Jolly, Keen, Lucky, "
        "Merry, Nimble, Noble, Patient, Quick, Steady, Sunny, Witty",
    )
    # Translators: any animals that nobody would mind being called.
    animals = pgettext(
        "nickname",
        "Badger, Crane, Dolphin, Falcon, Finch, Fox, Gazelle, Hare, Hedgehog, Heron, Ibis, Koala, "
        "Lark, Lynx, Magpie, Marten, Otter, Owl, Panda, Puffin, Raven, Robin, Swan, Tiger, Wren",
    )
    pattern = pgettext("nickname", "%(adjective)s %(animal)s")
    return [
        pattern % {"adjective": adjective, "animal": animal}
        for adjective in adjectives.split(", ")
        for animal in animals.split(", ")
    ]
