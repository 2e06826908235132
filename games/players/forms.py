from typing import Any

from allauth.account.adapter import get_adapter
from django import forms

from games.accounts.forms import NameField
from games.accounts.models import User
from games.accounts.names import name_key


class DeletionForm(forms.Form):
    name = NameField("Type it to confirm.")
    password = forms.CharField(
        strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, player: User, *args: Any) -> None:
        super().__init__(*args)
        self._player = player
        self.fields["name"].label = "Your name"
        self.fields["name"].widget.attrs["autocomplete"] = "off"
        if not player.has_usable_password():
            del self.fields["password"]

    def clean_name(self) -> str:
        if name_key(self.cleaned_data["name"]) != name_key(self._player.username):
            raise forms.ValidationError(f"Type {self._player.username} to confirm.")
        return self._player.username

    def clean_password(self) -> None:
        if not get_adapter().reauthenticate(self._player, self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")
