"""What this site adds to Django's checks of passwords and reset links."""

from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.exceptions import ValidationError
from django.utils.translation import gettext

from games.accounts.models import User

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
