from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.utils.translation import gettext_lazy as _

from games.accounts.forms import NameField
from games.core.text.words import filled
from games.moderation.models import NOTE_LENGTH, Reason

_MOST_PLACES, _MOST_DAYS = 500, 90


class LineField(forms.CharField):
    """A browser sends a line break as two characters, but counts it as one."""

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class ReportForm(forms.Form):
    reason = forms.ChoiceField(
        choices=Reason,
        widget=forms.RadioSelect,
        error_messages={"required": _("Choose what is wrong.")},
    )
    note = LineField(
        label=_("What did you see? (optional)"),
        help_text=filled(_("Up to %(limit)s characters. Only staff read it."), limit=NOTE_LENGTH),
        required=False,
        max_length=NOTE_LENGTH,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The browser would cut a pasted note short without saying so.
        del self.fields["note"].widget.attrs["maxlength"]


class RenameForm(forms.Form):
    old = forms.CharField(strip=False)
    new = NameField()

    def clean_new(self) -> str:
        name: str = get_adapter().clean_username(self.cleaned_data["new"], shallow=True)
        return name


class ClearReportsForm(forms.Form):
    reason = forms.ChoiceField(choices=Reason)
    up_to = forms.IntegerField(min_value=1, max_value=2**63 - 1)


class InvitationForm(forms.Form):
    key = forms.RegexField(r"^[a-z0-9]{14}\Z", widget=forms.HiddenInput)
    """The key is drawn with the form, so that sending it twice makes one link."""
    label = LineField(label=_("Who is it for? (optional)"), required=False, max_length=60)
    places = forms.IntegerField(label=_("People"), initial=1, min_value=1, max_value=_MOST_PLACES)
    days = forms.IntegerField(label=_("Days"), initial=14, min_value=1, max_value=_MOST_DAYS)
