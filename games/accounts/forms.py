"""allauth's forms in this site's words, and the form for a new API token."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.models import EmailAddress
from django import forms
from django.conf import settings
from django.core.validators import MaxLengthValidator

from games.accounts.models import NAME_LENGTH, ApiToken
from games.accounts.names import plain_name

_EMAIL_LENGTH = 254  # Django's form field takes more than its column holds
_PASSWORD_HELP = "At least 8 characters, and not a common password."
_NAME_HELP = (
    f"Shown to other players. Up to {NAME_LENGTH} letters of any alphabet, digits and spaces."
)


class NameField(forms.CharField):
    def __init__(self, help_text: str = "") -> None:
        attrs = {"autocomplete": "username", "autocapitalize": "none", "spellcheck": "false"}
        super().__init__(
            label="Name",
            help_text=help_text,
            max_length=NAME_LENGTH,
            error_messages={"max_length": f"A name has at most {NAME_LENGTH} characters."},
            widget=forms.TextInput(attrs),
        )
        # The browser would cut a pasted name short without saying so.
        del self.widget.attrs["maxlength"]

    def to_python(self, value: Any) -> str:
        name = plain_name(super().to_python(value) or "")
        if "@" in name:
            raise forms.ValidationError("Give your player name, not your email address.")
        return name


class Reworded(forms.Form):
    """`wording` gives fields a label and a help text."""

    wording: dict[str, tuple[str, str]] = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.widget.attrs.pop("placeholder", None)
            field.label, field.help_text = self.wording.get(name, (field.label, ""))
            if isinstance(field, forms.EmailField):
                field.validators.append(MaxLengthValidator(_EMAIL_LENGTH))


class NewPassword(Reworded):
    wording = {
        "oldpassword": ("Current password", ""),
        "password1": ("New password", _PASSWORD_HELP),
        "password2": ("New password again", ""),
    }


class SignUpForm(Reworded, allauth.SignupForm):  # type: ignore[misc]
    wording = {"password1": ("Password", _PASSWORD_HELP)}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = NameField(_NAME_HELP)
        self.fields["email"].help_text = _email_help()
        self.order_fields(["username", "password1", "email"])


class SignInForm(Reworded, allauth.LoginForm):  # type: ignore[misc]
    wording = {"remember": ("Stay signed in", "")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"] = NameField()
        self.fields["remember"].initial = True


class ChangePasswordForm(NewPassword, allauth.ChangePasswordForm):  # type: ignore[misc]
    pass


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
        "email": ("New email address", "It can reset your password only once it is confirmed.")
    }


class TokenForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = ApiToken
        fields = ["label"]
        labels = {"label": "What is it for? (optional)"}


def _email_help() -> str:
    if settings.RANKED_NEEDS_EMAIL:
        return "Never shown. Confirm it to play the daily challenge and races, or reset a password."
    if settings.SENDS_MAIL:
        return "Never shown. Only a confirmed address can reset a forgotten password."
    return "Never shown. For password resets, once this site can send mail to confirm it."
