"""Keeping a guest's account: the same row gets a password, so every game stays where it is."""

from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.account.utils import setup_user_email
from django.contrib.auth import HASH_SESSION_KEY
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from games.accounts.adapter import NameTaken
from games.accounts.auth import player
from games.accounts.forms import SignUpForm
from games.accounts.invitations import use_invitation
from games.accounts.models import AccountKind, User


class KeptAlready(Exception):
    """The form was sent twice."""


class KeepForm(SignUpForm):
    def __init__(self, guest: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._guest = guest
        self.fields["username"].initial = guest.username
        self.fields["password1"].widget.attrs["autofocus"] = True

    def clean_username(self) -> str:
        name: str = get_adapter().clean_username(self.cleaned_data["username"], shallow=True)
        if User.objects.is_taken(name, by_other_than=self._guest.pk):
            raise get_adapter().validation_error("username_taken")
        return name

    def save(self, request: HttpRequest) -> User:
        name, email = self.cleaned_data["username"], self.cleaned_data["email"]
        # Hashing is slow, so it is done before the database is locked.
        hashed = make_password(self.cleaned_data["password1"])
        try:
            user = _keep(request, name, hashed, email)
        except IntegrityError:
            raise NameTaken from None
        setup_user_email(request, user, [EmailAddress(email=email)] if email else [])
        return user


@transaction.atomic
def _keep(request: HttpRequest, name: str, hashed: str, email: str) -> User:
    guests = User.objects.select_for_update(no_key=True).filter(kind=AccountKind.GUEST)
    if (user := guests.filter(pk=player(request).pk).first()) is None:
        raise KeptAlready
    user.kind, user.password, user.email = AccountKind.PERSON, hashed, email
    user.save_as(name)
    use_invitation(request)
    # The session keeps its key, and changes in the same commit, so that open sockets stay open.
    request.session[HASH_SESSION_KEY] = user.get_session_auth_hash()
    request.session.set_expiry(None)
    request.session.save()
    return user
