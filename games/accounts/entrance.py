"""Signing up, signing in and asking for a reset: allauth's views, with refusals on the form."""

from typing import Any

from allauth.account import views as allauth
from django.conf import settings
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.views.generic import FormView

from games.accounts import limits
from games.accounts.adapter import NameTaken
from games.core.errors import Refused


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
