"""Where this site departs from the defaults of allauth, and of Django's passwords."""

from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import authenticate
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from games.accounts import guests, limits, mail
from games.accounts.models import NAME_TAKEN, NameTaken, User
from games.accounts.names import is_reserved
from games.accounts.naming import name_now
from games.accounts.obscenity import validate_decent
from games.accounts.reauthentication import note_authentication
from games.core.errors import Refused, Unavailable
from games.core.http.addresses import client_address
from games.core.text import languages
from games.core.text.words import filled

# Django's and allauth's Spanish says usted, and the site says tú. Listing their messages here puts
# them in the site's catalogues, which Django reads first.
gettext_noop("Enter a valid email address.")
gettext_noop("Too many failed login attempts. Try again later.")
gettext_noop("You have confirmed %(email)s.")
gettext_noop("You have signed out.")
gettext_noop("You must type the same password each time.")


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "duplicate_email": _("That is already your address."),
        "enter_current_password": _("That is not your current password."),
        "incorrect_password": _("That is not your password."),
        "username_blacklisted": _("That name is reserved. Choose another."),
        "username_password_mismatch": _("That name and password do not match."),
        "username_taken": NAME_TAKEN,
    }

    def get_client_ip(self, request: HttpRequest) -> str:
        return client_address(request)

    def is_safe_url(self, url: str) -> bool:
        """allauth's own check raises an error for an address that cannot be parsed."""
        return url_has_allowed_host_and_scheme(url, self.request.get_host())

    def clean_username(self, username: str, shallow: bool = False) -> str:
        super().clean_username(username, shallow=True)
        if is_reserved(username):
            raise self.validation_error("username_blacklisted")
        validate_decent(username)
        if not shallow and User.objects.is_taken(username):
            raise self.validation_error("username_taken")
        return username

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        limits.count_sign_up(request)
        # Hashing is slow, so it is done before the database is locked.
        super().save_user(request, user, form, commit=False)
        try:
            with transaction.atomic():
                user.save()
                form.complete(request, user)
        except IntegrityError:
            raise NameTaken from None
        return user

    def authenticate(self, request: HttpRequest, **credentials: str) -> User | None:
        """A banned player's right password returns them too: allauth then says they are banned."""
        name, password = name_now(credentials["username"]), credentials["password"]
        uncount_guess = limits.count_guess(request, name)
        user = User.objects.named(name).filter(is_active=False).first()
        if user is None:
            user = authenticate(request, username=name, password=password)
        elif not user.check_password(password):
            user = None
        if user is not None:
            uncount_guess()
        return user

    def login(self, request: HttpRequest, user: User) -> None:
        guests.set_aside(request, user)
        super().login(request, user)
        note_authentication(request)

    def get_login_stages(self) -> list[str]:
        """A passkey is another way in, and is never asked for after a password."""
        return [stage for stage in super().get_login_stages() if ".mfa." not in stage]

    def post_login(self, request: HttpRequest, user: User, **options: Any) -> HttpResponse:
        """On a shared computer the guest may be someone else, so the member is asked."""
        response: HttpResponse = super().post_login(request, user, **options)
        if guests.was_just_set_aside(request):
            response["Location"] = reverse("claim-guest", query={"next": response["Location"]})
        return response

    def set_password(self, user: User, password: str) -> None:
        super().set_password(user, password)
        limits.forget_guesses(user.username)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        if not settings.SENDS_MAIL:
            raise Unavailable(_("This site does not send mail."))
        context = {**context, "email": email, "site_url": settings.SITE_URL}
        # Whoever asked for it, its reader is the account's owner.
        chosen = getattr(context.get("user"), "language", "")
        with translation.override(chosen if languages.is_offered(chosen) else languages.active()):
            message = self.render_mail(template_prefix, email, context)
        mail.send(message, if_unsent=limits.count_mail(self.request, email))

    def send_confirmation_mail(self, request: HttpRequest, confirmation: Any, signup: bool) -> None:
        """The account and its address are saved by now, and a failure must not hide that."""
        try:
            super().send_confirmation_mail(request, confirmation, signup)
        except Refused as refusal:
            unsent = _("Your address is saved but not confirmed. %(reason)s")
            messages.warning(request, filled(unsent, reason=refusal))
        else:
            sent = _(
                "To confirm %(address)s, follow the link just sent to it. "
                "Until then, it cannot be used to reset your password."
            )
            messages.info(request, filled(sent, address=confirmation.email_address.email))

    def get_email_confirmation_url(self, request: HttpRequest, confirmation: Any) -> str:
        return _on_this_site(super().get_email_confirmation_url(request, confirmation))

    def get_reset_password_from_key_url(self, key: str) -> str:
        return _on_this_site(super().get_reset_password_from_key_url(key))


def _on_this_site(url: str) -> str:
    """A link in a mail must not depend on the Host header of whoever asked for it."""
    return f"{settings.SITE_URL}{urlsplit(url).path}"


_FEWEST_VISIBLE = 4


class NotBlankValidator:
    def validate(self, password: str, user: User | None = None) -> None:
        visible = [each for each in password if each.isprintable() and not each.isspace()]
        if len(visible) < min(_FEWEST_VISIBLE, len(password)):
            raise ValidationError(self.get_help_text(), code="password_blank")

    def get_help_text(self) -> str:
        needs = gettext("A password needs at least %(limit)s characters that are not spaces.")
        return needs % {"limit": _FEWEST_VISIBLE}


class ResetTokens(PasswordResetTokenGenerator):
    """A link ends with any change to the account's addresses, even if one is later put back."""

    def make_token(self, user: Any) -> str:
        return _salted_for(user).make_token(user)

    def check_token(self, user: Any, token: str | None) -> bool:
        return user is not None and _salted_for(user).check_token(user, token)


def _salted_for(user: User) -> PasswordResetTokenGenerator:
    addresses = EmailAddress.objects.filter(user=user).order_by("pk")
    tokens = PasswordResetTokenGenerator()
    tokens.key_salt += str(list(addresses.values_list("pk", "email", "verified")))
    return tokens
