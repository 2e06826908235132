"""Where this site departs from allauth's defaults."""

from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import authenticate
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from games.accounts import limits, mail, waiting_guest
from games.accounts.auth import viewer
from games.accounts.invitations import use_invitation
from games.accounts.models import NAME_TAKEN, User
from games.accounts.names import is_reserved
from games.accounts.obscenity import validate_decent
from games.accounts.renaming import name_now
from games.core.errors import Conflict, Refused, Unavailable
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


class NameTaken(Conflict):
    def __init__(self) -> None:
        super().__init__(NAME_TAKEN)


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
                use_invitation(request)
        except IntegrityError:
            raise NameTaken from None
        return user

    def authenticate(self, request: HttpRequest, **credentials: str) -> User | None:
        """A banned player's right password returns them too: allauth then says they are banned."""
        name, password = name_now(credentials["username"]), credentials["password"]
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

    def login(self, request: HttpRequest, user: User) -> None:
        before = viewer(request)
        if before is not None and before.is_guest and before != user:
            waiting_guest.set_aside(request)
        super().login(request, user)

    def post_login(self, request: HttpRequest, user: User, **options: Any) -> HttpResponse:
        """On a shared computer the guest may be someone else, so the member is asked."""
        response: HttpResponse = super().post_login(request, user, **options)
        if waiting_guest.was_just_set_aside(request):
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
        quota = limits.MailQuota(self.request, email)
        quota.take()
        mail.send(message, if_unsent=quota.give_back)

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
