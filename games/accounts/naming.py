"""Finding an account a name: the nickname that a visitor is offered, and a new name from staff."""

import secrets
from functools import cache

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import pgettext

from games.accounts.models import FormerName, NameTaken, User
from games.accounts.names import is_printable, name_key
from games.core.text.words import in_english

_TRIED_AT_ONCE = 8


def suggest_nickname() -> str:
    """Suggest a free name in the active language, with a number once plain ones run short."""
    plain, largest = plain_nicknames(), 0
    while True:
        drawn = (_drawn(plain, largest) for _ in range(_TRIED_AT_ONCE))
        names = {name_key(name): name for name in drawn}
        in_use = User.objects.filter(name_key__in=names).values_list("name_key", flat=True)
        former = FormerName.objects.filter(name_key__in=names).values_list("name_key")
        if free := names.keys() - set(in_use.union(former)):
            return names[free.pop()]
        largest = 100 * (largest or 1)


def _drawn(plain: list[str], largest: int) -> str:
    number = f" {2 + secrets.randbelow(largest - 2)}" if largest else ""
    name = secrets.choice(plain) + number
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
    return list(_paired(pgettext("nickname", "%(adjective)s %(animal)s"), adjectives, animals))


@cache
def _paired(pattern: str, adjectives: str, animals: str) -> list[str]:
    return [
        pattern % {"adjective": adjective, "animal": animal}
        for adjective in adjectives.split(", ")
        for animal in animals.split(", ")
    ]


def rename(player: User, name: str) -> None:
    """Rename an account that is locked. It may take back a name that was its own."""
    try:
        with transaction.atomic():
            returning, _ = player.former_names.filter(name_key=name_key(name)).delete()
            if not returning and User.objects.is_taken(name, by_other_than=player.pk):
                raise NameTaken
            if name_key(player.username) != name_key(name):
                FormerName.objects.create(user=player, name_key=name_key(player.username))
            player.username = name
            player.save(update_fields=["username"])
    except IntegrityError:
        raise NameTaken from None


def name_now(typed: str) -> str:
    """Give the name to sign in with: someone renamed while away knows only their old one."""
    if User.objects.named(typed).exists() or not is_printable(typed):
        return typed
    former = FormerName.objects.filter(name_key=name_key(typed))
    return former.values_list("user__username", flat=True).first() or typed
