"""A player's own account page, and their API tokens."""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games.accounts.auth import player
from games.accounts.forms import TokenForm
from games.accounts.models import ApiToken, User
from games.accounts.ranked import ranked_obstacle
from games.core.errors import Forbidden
from games.core.text.words import filled


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def account(request: HttpRequest) -> HttpResponse:
    """A POST makes a token. It is shown in the answer, since a redirect would have to store it."""
    user = player(request)
    if user.is_guest:
        if request.method == "POST":
            raise Forbidden(_("A guest has no API token. Add a password to keep your account."))
        return render(request, "account/guest.html")
    form = TokenForm(request.POST if request.method == "POST" else None)
    secret = _issue_token(user, form) if form.is_valid() else None
    context = {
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
