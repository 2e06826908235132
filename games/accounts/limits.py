"""Limits on guessing passwords, making accounts and sending mail."""

import hashlib
from collections.abc import Callable, Iterable
from functools import partial

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from games.accounts.names import name_key
from games.core.http.addresses import client_address
from games.core.http.throttle import throttle
from games.core.models import Counter
from games.core.text.words import filled

GUESS_SECONDS = 15 * 60
GUESSES_AT_A_NAME_FROM_ONE_ADDRESS = 8
# Higher, so that one stranger cannot lock a player out.
GUESSES_AT_A_NAME = 40
FORMS_PER_MINUTE = 300
MAILS_PER_RECIPIENT = 5
_HOUR = 3600


def count_guess(request: HttpRequest, name: str) -> Callable[[], None]:
    """Count it before the password is checked, so that guesses sent together all count.

    Returns the way to take it back, for one that was right.
    """
    address = client_address(request)
    limits = {
        f"{_guesses_at(name)}{address}": GUESSES_AT_A_NAME_FROM_ONE_ADDRESS,
        f"guesses-from:{address}": settings.WRONG_PASSWORDS_PER_ADDRESS,
        _guesses_at(name): GUESSES_AT_A_NAME,
    }
    for key, limit in limits.items():
        throttle(key, limit=limit, seconds=GUESS_SECONDS, message=_("Too many wrong passwords."))
    return partial(_uncount, limits)


def forget_guesses(name: str) -> None:
    """Lets a player who was locked out use their new password at once."""
    Counter.objects.filter(key__startswith=_guesses_at(name)).delete()


def count_form(request: HttpRequest) -> None:
    throttle(
        f"account-forms:{client_address(request)}",
        limit=max(FORMS_PER_MINUTE, settings.SIGN_UPS_PER_HOUR),
        seconds=60,
        message=_("Too many requests have come from your network."),
    )


def count_sign_up(request: HttpRequest) -> None:
    key, limit = f"sign-ups:{client_address(request)}", settings.SIGN_UPS_PER_HOUR
    too_many = _(
        "Your network has reached its limit of new accounts, %(limit)s an hour. "
        "The site’s host can raise it for a club."
    )
    throttle(key, limit=limit, seconds=_HOUR, message=filled(too_many, limit=limit))


@transaction.atomic
def count_mail(request: HttpRequest, recipient: str) -> Callable[[], None]:
    """Count it before it is sent, so that requests made together all count.

    One that is refused counts for nothing. Returns the way to take back one that is not sent.
    """
    sender, to = f"mail-from:{client_address(request)}", f"mail-to:{_digest(recipient)}"
    too_much = _("Too much mail has been asked for from your network.")
    throttle(sender, limit=3 * settings.SIGN_UPS_PER_HOUR, seconds=_HOUR, message=too_much)
    too_many = ngettext_lazy(
        "One address is sent at most %(count)s message an hour.",
        "One address is sent at most %(count)s messages an hour.",
        "count",
    )
    limit = MAILS_PER_RECIPIENT
    throttle(to, limit=limit, seconds=_HOUR, message=filled(too_many, count=limit))
    return partial(_uncount, [sender, to])


def _uncount(keys: Iterable[str]) -> None:
    Counter.objects.filter(key__in=keys, count__gt=0).update(count=F("count") - 1)


def _guesses_at(name: str) -> str:
    return f"guesses-at:{_digest(name_key(name))}:"


def _digest(typed: str) -> str:
    """What is typed as a name is sometimes a password, so it is not kept."""
    return hashlib.sha256(typed.strip().lower().encode(errors="replace")).hexdigest()
