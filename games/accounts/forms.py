"""allauth's forms in this site's words, and the form for a new API token."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.models import EmailAddress
from django import forms
from django.conf import settings
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext_lazy as _

from games.accounts.models import NAME_LENGTH, ApiToken
from games.accounts.names import plain_name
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


class SignInForm(Reworded, allauth.LoginForm):  # type: ignore[misc]
    wording = {"remember": (_("Stay signed in"), "")}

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


def _email_help() -> Text:
    if settings.RANKED_NEEDS_EMAIL:
        return _(
            "Never shown. Confirm it to play the daily challenge and races, or reset a password."
        )
    if settings.SENDS_MAIL:
        return _("Never shown. Only a confirmed address can reset a forgotten password.")
    return _("Never shown. For password resets, once this site can send mail to confirm it.")
