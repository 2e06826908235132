"""Where this site departs from allauth's defaults."""

import logging
import re
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import authenticate
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.urls import reverse

from games.accounts import limits
from games.accounts.models import NAME_TAKEN, User
from games.core.addresses import client_address
from games.core.errors import Conflict, Refused, Unavailable

logger = logging.getLogger(__name__)

# They would pass for the site itself, or for a label on a leaderboard.
RESERVED_NAMES = {
    *("admin", "administrator", "moderator", "root", "staff", "support", "system"),
    *("rougeetnoir", "rougenoir", "anonymous", "deleted", "deletedplayer", "ghost", "me", "you"),
}


class NameTaken(Conflict):
    def __init__(self) -> None:
        super().__init__(NAME_TAKEN)


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "duplicate_email": "That is already your address.",
        "enter_current_password": "That is not your current password.",
        "incorrect_password": "That is not your password.",
        "username_blacklisted": "That name is reserved. Choose another.",
        "username_password_mismatch": "That name and password do not match.",
        "username_taken": NAME_TAKEN,
    }

    def get_client_ip(self, request: HttpRequest) -> str:
        return client_address(request)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        super().clean_username(username, shallow=True)
        if re.sub(r"[_.-]", "", username.lower()) in RESERVED_NAMES:
            raise self.validation_error("username_blacklisted")
        if not shallow and User.objects.named(username).exists():
            raise self.validation_error("username_taken")
        return username

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        limits.count_sign_up(request)
        # Hashing is slow, so it is done before the database is locked.
        super().save_user(request, user, form, commit=False)
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:
            raise NameTaken from None
        return user

    def authenticate(self, request: HttpRequest, **credentials: str) -> User | None:
        """A banned player's right password returns them too: allauth then says they are banned."""
        name, password = credentials["username"], credentials["password"]
        guess = limits.Guess(request, name)
        guess.count()
        user = User.objects.named(name).filter(is_active=False).first()
        if user is None:
            user = authenticate(request, username=name, password=password)
        elif not user.check_password(password):
            user = None
        if user is not None:
            guess.was_right()
        return user

    def set_password(self, user: User, password: str) -> None:
        super().set_password(user, password)
        limits.forget_guesses(user.username)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        if not settings.SENDS_MAIL:
            raise Unavailable("This site does not send mail.")
        limits.count_mail(self.request, email)
        try:
            super().send_mail(template_prefix, email, {**context, "site_url": settings.SITE_URL})
        except OSError as error:
            # Its text may quote the player's address.
            logger.error("Mail was not sent (%s). Check EMAIL_URL.", type(error).__name__)
            raise Unavailable("The mail could not be sent. Try again later.") from None

    def send_confirmation_mail(self, request: HttpRequest, confirmation: Any, signup: bool) -> None:
        """The account and its address are saved by now, and a failure must not hide that."""
        try:
            super().send_confirmation_mail(request, confirmation, signup)
        except Refused as refusal:
            messages.warning(request, f"Your address is saved but not confirmed. {refusal}")
        else:
            address = confirmation.email_address.email
            messages.info(request, f"To confirm {address}, follow the link just sent to it.")

    def get_email_confirmation_url(self, request: HttpRequest, confirmation: Any) -> str:
        return _on_this_site(super().get_email_confirmation_url(request, confirmation))

    def get_reset_password_from_key_url(self, key: str) -> str:
        return _on_this_site(super().get_reset_password_from_key_url(key))


def _on_this_site(url: str) -> str:
    """A link in a mail must not depend on the Host header of whoever asked for it."""
    return f"{settings.SITE_URL}{urlsplit(url).path}"
