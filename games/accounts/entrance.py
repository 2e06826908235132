"""Signing up and in, resets and confirmations: allauth's views, with refusals on the form."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.models import EmailConfirmationHMAC
from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.views.generic import FormView

from games.accounts import limits
from games.accounts.adapter import NameTaken
from games.core.errors import Forbidden, Refused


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


class SignUp(RefusalsOnForm, allauth.SignupView):  # type: ignore[misc]
    pass


class SignIn(RefusalsOnForm, allauth.LoginView):  # type: ignore[misc]
    pass


class AskForReset(RefusalsOnForm, allauth.PasswordResetView):  # type: ignore[misc]
    def get_template_names(self) -> list[str]:
        return super().get_template_names() if settings.SENDS_MAIL else ["account/no_mail.html"]


def confirm_email(request: HttpRequest, key: str) -> HttpResponse:
    """Only the player can confirm an address: a mistyped one sends a stranger the link."""
    if confirmation := EmailConfirmationHMAC.from_key(key):
        owner = confirmation.email_address.user
        if request.user != owner:
            if request.user.is_anonymous:
                return redirect_to_login(request.path)
            raise Forbidden(_("This link is for another account. Sign in to that one to use it."))
    response: HttpResponse = allauth.confirm_email(request, key=key)
    return response
