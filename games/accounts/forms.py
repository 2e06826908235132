"""allauth's forms in this site's words, and those for a guest, a token and a sign-in link."""

import re
from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.account.utils import setup_user_email
from allauth.core import context
from django import forms
from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY
from django.contrib.auth.hashers import make_password
from django.core.validators import MaxLengthValidator
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.accounts.auth import player
from games.accounts.devices import other_devices
from games.accounts.invitations import use_invitation
from games.accounts.models import NAME_LENGTH, AccountKind, ApiToken, NameTaken, User
from games.accounts.names import plain_name
from games.accounts.passkeys import address_allows_passkeys, save_passkey
from games.accounts.reauthentication import ACCOUNT_MINUTES, PASSKEY, authenticated_within
from games.accounts.sessions import came_by_link, keep_signed_in
from games.core.text.words import Text, filled

_EMAIL_LENGTH = 254  # Django's form field takes more than its column holds
_PASSWORD_HELP = _("At least 8 characters, and not a common password.")
_NAME_HELP = filled(
    _("Shown to other players. Up to %(limit)s letters of any alphabet, digits and spaces."),
    limit=NAME_LENGTH,
)
_NAME_TOO_LONG = filled(_("A name has at most %(limit)s characters."), limit=NAME_LENGTH)


class NameField(forms.CharField):
    def __init__(self, help_text: Text = "") -> None:
        attrs = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
        super().__init__(
            label=_("Name"),
            help_text=help_text,
            max_length=NAME_LENGTH,
            error_messages={"max_length": _NAME_TOO_LONG},
            widget=forms.TextInput(attrs),
        )
        # The browser would cut a pasted name short without saying so.
        del self.widget.attrs["maxlength"]

    def to_python(self, value: Any) -> str:
        name = plain_name(super().to_python(value) or "")
        if "@" in name:
            raise forms.ValidationError(_("Give your player name, not your email address."))
        return name


class Reworded(forms.Form):
    """`wording` gives fields a label and a help text."""

    wording: dict[str, tuple[Text, Text]] = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.widget.attrs.pop("placeholder", None)
            field.label, field.help_text = self.wording.get(name, (field.label, ""))
            if isinstance(field, forms.EmailField):
                field.validators.append(MaxLengthValidator(_EMAIL_LENGTH))


class NewPassword(Reworded):
    wording = {
        "oldpassword": (_("Current password"), ""),
        "password1": (_("New password"), _PASSWORD_HELP),
        "password2": (_("New password again"), ""),
    }


class SignUpForm(Reworded, allauth.SignupForm):  # type: ignore[misc]
    wording = {"password1": (_("Password"), _PASSWORD_HELP), "email": (_("Email (optional)"), "")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = NameField(_NAME_HELP)
        self.fields["email"].help_text = _email_help()
        self.order_fields(["username", "password1", "email"])
        self.wants_passkey = "passkey" in self.data
        self.fields["password1"].required = not self.wants_passkey

    def clean_password1(self) -> str | None:
        return None if self.wants_passkey else self.cleaned_data["password1"]

    def complete(self, request: HttpRequest, user: User) -> None:
        """Call it in the transaction that saves the member, so that none is left with no way in."""
        if self.wants_passkey:
            save_passkey(request, user)
        use_invitation(request)


class SignInForm(Reworded, allauth.LoginForm):  # type: ignore[misc]
    wording = {"remember": (_("Stay signed in"), "")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = NameField()
        self.fields["remember"].initial = True


class ChangePasswordForm(NewPassword, allauth.ChangePasswordForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """A passkey can replace a password that is forgotten."""
        super().__init__(*args, **kwargs)
        if authenticated_within(context.request, ACCOUNT_MINUTES, PASSKEY):
            del self.fields["oldpassword"]


class SetPasswordForm(NewPassword, allauth.SetPasswordForm):  # type: ignore[misc]
    pass


class ResetPasswordForm(NewPassword, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    pass


class ConfirmPasswordForm(Reworded, allauth.ReauthenticateForm):  # type: ignore[misc]
    pass


class AskForResetForm(Reworded, allauth.ResetPasswordForm):  # type: ignore[misc]
    def clean_email(self) -> str:
        """An address that was never confirmed may be a stranger's, given by a slip of the hand."""
        email: str = super().clean_email()
        confirmed = EmailAddress.objects.filter(email=email.lower(), verified=True)
        self.users = [address.user for address in confirmed.filter(user__is_active=True)]
        return email


class EmailForm(Reworded, allauth.AddEmailForm):  # type: ignore[misc]
    wording = {
        "email": (
            _("New email address"),
            _("It can reset your password only once it is confirmed."),
        )
    }


class TokenForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = ApiToken
        fields = ["label"]
        labels = {"label": _("What is it for? (optional)")}


class PasteLinkForm(forms.Form):
    link = forms.CharField(
        label=_("Sign-in link"),
        widget=forms.TextInput({"autocomplete": "off", "inputmode": "url", "spellcheck": "false"}),
    )

    def clean_link(self) -> str:
        """Find its key, even amid the message that it was sent in."""
        if key := re.search(r"/link/([0-9a-f]{40})", self.cleaned_data["link"].lower()):
            return key[1]
        raise forms.ValidationError(_("That is not a whole sign-in link. Copy it again."))


def _email_help() -> Text:
    if settings.RANKED_NEEDS_EMAIL:
        return _(
            "Never shown. Confirm it to play the daily challenge and races, or reset a password."
        )
    if settings.SENDS_MAIL:
        return _("Never shown. Only a confirmed address can reset a forgotten password.")
    return _("Never shown. For password resets, once this site can send mail to confirm it.")


class KeptAlready(Exception):
    """The form was sent twice."""


class KeepForm(SignUpForm):
    """Gives a guest's own row a password or a passkey, so every game stays where it is."""

    def __init__(self, guest: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._guest = guest
        self.fields["username"].initial = guest.username
        # A phone's keyboard would cover the offer of a passkey.
        self.fields["password1"].widget.attrs["autofocus"] = not address_allows_passkeys(
            context.request
        )

    def clean_username(self) -> str:
        name: str = get_adapter().clean_username(self.cleaned_data["username"], shallow=True)
        if User.objects.is_taken(name, by_other_than=self._guest.pk):
            raise get_adapter().validation_error("username_taken")
        return name

    def save(self, request: HttpRequest) -> User:
        email = self.cleaned_data["email"]
        # Hashing is slow, so it is done before the database is locked.
        hashed = make_password(self.cleaned_data["password1"])
        try:
            user = _keep(request, self, hashed)
        except IntegrityError:
            raise NameTaken from None
        setup_user_email(request, user, [EmailAddress(email=email)] if email else [])
        return user


@transaction.atomic
def _keep(request: HttpRequest, form: KeepForm, hashed: str) -> User:
    guests = User.objects.select_for_update(no_key=True).filter(kind=AccountKind.GUEST)
    if (user := guests.filter(pk=player(request).pk).first()) is None:
        raise KeptAlready
    # Whoever made the guest let its other devices in. A browser that came by a link cannot tell.
    staying = [] if came_by_link(request) else [each.key for each in other_devices(request)]
    user.kind, user.password, user.email = AccountKind.PERSON, hashed, form.cleaned_data["email"]
    user.save_as(form.cleaned_data["username"])
    form.complete(request, user)
    # The session keeps its key, and changes in the same commit, so that open sockets stay open.
    request.session[HASH_SESSION_KEY] = user.get_session_auth_hash()
    request.session.save()
    keep_signed_in(user, staying)
    return user
