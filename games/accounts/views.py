"""The account page, and allauth's views with their refusals shown on the form."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST
from django.views.generic import FormView, View

from games.accounts import limits, passkeys
from games.accounts.auth import player
from games.accounts.devices import devices_of, other_devices
from games.accounts.forms import KeepForm, KeptAlready, TokenForm
from games.accounts.guests import guest_in
from games.accounts.invitations import invitation_only, needs_invitation
from games.accounts.models import ApiToken, NameTaken, User
from games.accounts.ranked import ranked_obstacle
from games.accounts.reauthentication import ask_to_reauthenticate, has_authenticated
from games.accounts.sessions import BEGAN_BY, came_by_link, stored_key
from games.core.errors import Forbidden, Refused
from games.core.text.words import filled


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def account(request: HttpRequest) -> HttpResponseBase:
    """A POST makes a token. It is shown in the answer, since a redirect would have to store it."""
    user = player(request)
    here = stored_key(request.session.session_key)
    devices = {"here": here, "devices": sorted(devices_of(user), key=lambda each: each.key != here)}
    if user.is_guest:
        if request.method == "POST":
            raise Forbidden(_("A guest has no API token. Keep your account first."))
        return render(request, "account/guest.html", devices)
    # A token would outlast the signing out of a device that should never have had the link.
    if request.method == "POST" and came_by_link(request) and not has_authenticated(request):
        return ask_to_reauthenticate(request)
    form = TokenForm(request.POST if request.method == "POST" else None)
    secret = _issue_token(user, form) if form.is_valid() else None
    context = {
        **devices,
        "passkeys": passkeys.passkeys_of(user),
        "form": TokenForm() if secret else form,
        "secret": secret,
        "tokens": user.api_tokens.order_by("-pk"),
        "token_limit": settings.TOKENS_PER_ACCOUNT,
        "address": EmailAddress.objects.filter(user=user).order_by("-verified").first(),
        "ranked_obstacle": ranked_obstacle(user),
    }
    return render(request, "account/overview.html", context)


@transaction.atomic
def _issue_token(user: User, form: TokenForm) -> str | None:
    # The lock keeps two requests from both taking the last place.
    User.objects.lock_to_act(user)
    limit = settings.TOKENS_PER_ACCOUNT
    if user.api_tokens.count() >= limit:
        full = ngettext_lazy(
            "An account can have %(count)s token. Revoke one first.",
            "An account can have %(count)s tokens. Revoke one first.",
            "count",
        )
        form.add_error(None, filled(full, count=limit))
        return None
    return ApiToken.issue(user, form.cleaned_data["label"])


@require_POST
@login_required(redirect_field_name=None)
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    revoked, _by_model = player(request).api_tokens.filter(pk=token_id).delete()
    if revoked:
        messages.success(request, _("The token is revoked."))
    else:
        messages.info(request, _("You have no such token. It may be revoked already."))
    return redirect("account")


class RefusalsOnForm(FormView):  # type: ignore[type-arg]
    """Keeps what the player typed, where the site's refusal page would lose it."""

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        limits.count_form(request)
        form: Form = self.get_form()
        try:
            return self.form_valid(form) if form.is_valid() else self.form_invalid(form)
        except NameTaken as refusal:
            form.add_error("username", str(refusal))
            return self.form_invalid(form)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            context = self.get_context_data(form=form)
            return self.render_to_response(context, status=refusal.status, headers=refusal.headers)


class OpenToGuests(View):
    """allauth sends away anyone who is signed in, as a guest is."""

    @method_decorator([never_cache, sensitive_post_parameters()])
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if guest_in(request):
            return View.dispatch(self, request, *args, **kwargs)
        return super().dispatch(request, *args, **kwargs)


class SignUp(OpenToGuests, RefusalsOnForm, allauth.SignupView):  # type: ignore[misc]
    """For a guest, it keeps the account that they have."""

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if needs_invitation(request):
            return invitation_only(request)
        return super().dispatch(request, *args, **kwargs)

    def get_template_names(self) -> list[str]:
        return ["account/keep.html"] if guest_in(self.request) else super().get_template_names()

    def get_form(self, form_class: Any = None) -> Any:
        if guest := guest_in(self.request):
            return KeepForm(guest, **self.get_form_kwargs())
        return super().get_form(form_class)

    def form_valid(self, form: Any) -> HttpResponse:
        if form.wants_passkey and "credential" not in self.request.POST:
            return passkeys.creation_options(self.request, form.cleaned_data["username"])
        try:
            response: HttpResponse = super().form_valid(form)
        except KeptAlready:
            return redirect(self.get_authenticated_redirect_url())
        self.request.session[BEGAN_BY] = "sign-up"
        if isinstance(form, KeepForm):
            messages.success(self.request, _("Your account is kept, with all its games."))
        return response


class SignIn(OpenToGuests, RefusalsOnForm, allauth.LoginView):  # type: ignore[misc]
    pass


class SignOut(allauth.LogoutView):  # type: ignore[misc]
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """A guest who was told that another device has its games is asked again if none has."""
        if "elsewhere" in request.POST and guest_in(request) and not other_devices(request):
            return redirect(request.get_full_path())
        response: HttpResponse = super().post(request, *args, **kwargs)
        return response


class ResetPassword(allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    def logout(self) -> None:
        """A guest stays until the reset signs them in, so that their games can come along."""
        if not guest_in(self.request):
            super().logout()


class AskForReset(RefusalsOnForm, allauth.PasswordResetView):  # type: ignore[misc]
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(sends_mail=settings.SENDS_MAIL, **kwargs)


def confirm_email(request: HttpRequest, key: str) -> HttpResponse:
    """Only the player can confirm an address: a mistyped one sends a stranger the link."""
    if confirmation := EmailConfirmationHMAC.from_key(key):
        owner = confirmation.email_address.user
        if request.user != owner:
            if request.user.is_anonymous or guest_in(request):
                return redirect_to_login(request.path)
            raise Forbidden(_("This link is for another account. Sign in to that one to use it."))
    response: HttpResponse = allauth.confirm_email(request, key=key)
    return response
