"""allauth's views of passkeys, as js/account/passkeys.js talks to them."""

from typing import Any

from allauth.mfa.webauthn import views as allauth
from django.contrib import messages
from django.db import transaction
from django.forms import Form
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse_lazy
from django.utils.translation import gettext_lazy as _
from django.views.generic import FormView

from games.accounts import limits, passkeys
from games.accounts.auth import player
from games.accounts.models import User
from games.accounts.views import OpenToGuests
from games.core.errors import Conflict, Refused


class PasskeyView(FormView):  # type: ignore[type-arg]
    """Gives the options, and then takes the credential. Refusals are JSON, so the page stays."""

    def options_for_browser(self) -> JsonResponse:
        raise NotImplementedError

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            limits.count_form(request)
            return self.finish() if "credential" in request.POST else self.options_for_browser()
        except Refused as refusal:
            return JsonResponse({"detail": str(refusal)}, status=refusal.status)

    def finish(self) -> HttpResponse:
        form: Form = self.get_form()
        if not form.is_valid():
            raise Refused(passkeys.NOT_ACCEPTED)
        return self.form_valid(form)


class SignIn(OpenToGuests, PasskeyView, allauth.LoginWebAuthnView):  # type: ignore[misc]
    def options_for_browser(self) -> JsonResponse:
        return passkeys.request_options(None)

    def form_valid(self, form: Form) -> HttpResponse:
        response: HttpResponse = super().form_valid(form)
        if "remember" not in self.request.POST and self.request.user == form.user:  # type: ignore[attr-defined]
            self.request.session.set_expiry(0)
        return response


class Reauthenticate(PasskeyView, allauth.ReauthenticateWebAuthnView):  # type: ignore[misc]
    template_name = "account/reauthenticate.html"

    def options_for_browser(self) -> JsonResponse:
        return passkeys.request_options(player(self.request))


class Add(PasskeyView):
    template_name = "account/passkey_add.html"
    form_class = Form

    def options_for_browser(self) -> JsonResponse:
        return passkeys.creation_options(self.request, player(self.request).username)

    @transaction.atomic
    def finish(self) -> HttpResponse:
        User.objects.lock_to_act(player(self.request))
        passkeys.save_passkey(self.request, player(self.request))
        messages.success(self.request, _("Your passkey is saved."))
        return redirect("account")


class Remove(allauth.RemoveWebAuthnView):  # type: ignore[misc]
    template_name = "account/passkey_remove.html"
    success_url = reverse_lazy("account")
    http_method_names = ["get", "head", "post"]

    @transaction.atomic
    def form_valid(self, form: Form) -> HttpResponse:
        user = player(self.request)
        # The lock keeps two requests from each removing one of the last two.
        User.objects.lock_to_act(user)
        if not user.has_usable_password() and passkeys.passkeys_of(user).count() == 1:
            raise Conflict(
                _("This passkey is your only way in. Add another, or a password, first.")
            )
        response: HttpResponse = super().form_valid(form)
        return response
