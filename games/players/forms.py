from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.utils.translation import gettext_lazy as _

from games.accounts.forms import NameField
from games.accounts.models import User
from games.accounts.names import name_key
from games.core.text.words import filled


class DeletionForm(forms.Form):
    name = NameField(_("Type it to confirm."))
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, player: User, *args: Any) -> None:
        super().__init__(*args)
        self._player = player
        self.fields["name"].label = _("Your name")
        self.fields["name"].widget.attrs["autocomplete"] = "off"
        if not player.has_usable_password():
            del self.fields["password"]

    def clean_name(self) -> str:
        if name_key(self.cleaned_data["name"]) != name_key(self._player.username):
            raise forms.ValidationError(
                filled(_("Type %(name)s to confirm."), name=self._player.username)
            )
        return self._player.username

    def clean_password(self) -> None:
        if not get_adapter().reauthenticate(self._player, self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))
