"""Passkeys, which allauth stores and checks. Here one stands in for a password, and never after it.

A script posts each form twice: first for the browser's options, and then with its `credential`.
"""

import ipaddress
import uuid
from typing import Any

from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from allauth.mfa.webauthn import forms as allauth

# allauth's own sign-up by passkey needs a confirmed email address, and makes the account before
# the passkey exists. So this module takes the steps that its views take.
from allauth.mfa.webauthn.internal.auth import WebAuthn, begin_authentication, begin_registration
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, JsonResponse
from django.http.request import split_domain_port
from django.utils.translation import gettext_lazy as _
from fido2.rpid import verify_rp_id
from fido2.utils import websafe_decode

from games.accounts.auth import viewer
from games.accounts.devices import device_name
from games.accounts.models import User
from games.core.errors import Conflict, Refused
from games.core.text.words import filled

PASSKEYS_PER_ACCOUNT = 10
_LONGEST_CREDENTIAL = 16_000
_HANDLE = "passkey_handle"
_NOT_SAVED = _("The passkey could not be saved. Try again.")
NOT_ACCEPTED = _("That passkey was not accepted. It may have been removed from its account.")


class Adapter(DefaultMFAAdapter):  # type: ignore[misc]
    def get_public_key_credential_rp_entity(self) -> dict[str, str]:
        return {**super().get_public_key_credential_rp_entity(), "name": settings.SITE_NAME}

    def get_public_key_credential_user_entity(self, user: Any) -> dict[str, Any]:
        name = user.username
        return {"id": user.passkey_handle.bytes, "name": name, "display_name": name}


class SignInForm(allauth.LoginWebAuthnForm):  # type: ignore[misc]
    def clean_credential(self) -> Any:
        """Find the account by its handle, where allauth would expect its id."""
        try:
            handle = websafe_decode(self.cleaned_data["credential"]["response"]["userHandle"])
            self.user = User.objects.get(passkey_handle=uuid.UUID(bytes=handle))
        except (KeyError, TypeError, ValueError, User.DoesNotExist):
            raise ValidationError(NOT_ACCEPTED) from None
        return super().clean_credential()


def passkeys_of(user: User) -> QuerySet[Any]:
    passkeys: QuerySet[Any] = Authenticator.objects.filter(user=user).order_by("pk")
    return passkeys


def address_allows_passkeys(request: HttpRequest) -> bool:
    """Browsers allow them only under a host's name, over https or on localhost."""
    host, _port = split_domain_port(request.get_host())
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return verify_rp_id(host, f"{request.scheme}://{host}")
    return False


def request_options(user: User | None) -> JsonResponse:
    return JsonResponse({"get": begin_authentication(user)})


def creation_options(request: HttpRequest, name: str) -> JsonResponse:
    """Begin a passkey for this browser's account, or for the one that it is about to make."""
    owner = User(username=name, passkey_handle=uuid.uuid4())
    if user := viewer(request):
        _require_room(user)
        owner.pk, owner.passkey_handle = user.pk, user.passkey_handle or owner.passkey_handle
    request.session[_HANDLE] = str(owner.passkey_handle)
    return JsonResponse({"create": begin_registration(owner, passwordless=True)})


def save_passkey(request: HttpRequest, user: User) -> None:
    """Check the browser's answer, and store it. Call it in a transaction that locks the account."""
    _require_room(user)
    answer = {"credential": request.POST["credential"][:_LONGEST_CREDENTIAL]}
    form = allauth.SignupWebAuthnForm(answer, user=user)
    if not (_HANDLE in request.session and form.is_valid()):
        raise Refused(_NOT_SAVED)
    handle, account = uuid.UUID(request.session.pop(_HANDLE)), User.objects.filter(pk=user.pk)
    account.filter(passkey_handle=None).update(passkey_handle=handle)
    # Another device may have made the account's first passkey meanwhile.
    if not account.filter(passkey_handle=handle).exists():
        raise Conflict(_NOT_SAVED)
    user.passkey_handle = handle
    name = device_name(request.headers.get("User-Agent", ""))
    WebAuthn.add(user, name, form.cleaned_data["credential"])


def _require_room(user: User) -> None:
    if passkeys_of(user).count() >= PASSKEYS_PER_ACCOUNT:
        full = _("An account can have %(limit)s passkeys. Remove one first.")
        raise Conflict(filled(full, limit=PASSKEYS_PER_ACCOUNT))
