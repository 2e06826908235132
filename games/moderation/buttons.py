"""What the moderation page's buttons do. Each leads back to the page, and says how it went."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ObjectDoesNotExist
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from games.accounts.auth import player
from games.accounts.invitations import usable_invitations
from games.accounts.models import AccountKind, Invitation, User
from games.core.errors import Refused
from games.core.text.words import Text, filled
from games.moderation import decisions
from games.moderation.access import View, for_moderators
from games.moderation.forms import ClearReportsForm, InvitationForm, RenameForm
from games.moderation.models import Decision
from games.moderation.pages import way_back
from games.moderation.wording import for_staff
from games.play.models import Game

_NOTHING_TO_DO = _("That had been dealt with already, so nothing has changed.")


def button(work: Callable[..., "Decision | Text | None"]) -> View:
    """`work` returns its decision, or other news, or None if there was nothing to do."""

    @require_POST
    @for_moderators
    @wraps(work)
    def view(request: HttpRequest, **path: Any) -> HttpResponse:
        try:
            done = work(request, **path)
        except ObjectDoesNotExist:
            messages.error(request, _("That no longer exists, so nothing has changed."))
        except Refused as refusal:
            messages.error(request, str(refusal))
        else:
            if isinstance(done, Decision):
                done = f"{done.player} · {for_staff(done)}"
            level = messages.SUCCESS if done else messages.INFO
            messages.add_message(request, level, done or _NOTHING_TO_DO)
        return redirect(way_back(request, reverse("moderation")))

    return view


@button
def clear_flag(request: HttpRequest, game_id: str) -> Decision | None:
    return decisions.clear_flag(player(request), Game.objects.get(pk=game_id))


@button
def strike(request: HttpRequest, game_id: str) -> Decision | None:
    return decisions.strike(player(request), Game.objects.get(pk=game_id))


@button
def restore(request: HttpRequest, game_id: str) -> Decision | None:
    return decisions.restore(player(request), Game.objects.get(pk=game_id))


@button
def clear_reports(request: HttpRequest, player_id: int) -> Decision | None:
    seen = _cleaned(ClearReportsForm(request.POST))
    return decisions.clear_reports(player(request), _account(player_id), **seen)


@button
def ban(request: HttpRequest, player_id: int) -> Decision | None:
    return decisions.ban(player(request), _account(player_id))


@button
def unban(request: HttpRequest, player_id: int) -> Decision | None:
    return decisions.unban(player(request), _account(player_id))


@button
def rename(request: HttpRequest, player_id: int) -> Decision | None:
    names = _cleaned(RenameForm(request.POST))
    return decisions.rename(player(request), _account(player_id), **names)


@button
def undo(request: HttpRequest, decision_id: int) -> Decision | None:
    return decisions.undo(player(request), Decision.objects.get(pk=decision_id))


@button
def invite(request: HttpRequest) -> "Text | None":
    wanted = _cleaned(InvitationForm(request.POST))
    expires_at = timezone.now() + timedelta(days=wanted.pop("days"))
    terms = {**wanted, "made_by": player(request), "expires_at": expires_at}
    is_new = Invitation.objects.get_or_create(key=wanted["key"], defaults=terms)[1]
    return _("The invitation is ready. Send its link.") if is_new else None


@button
def revoke(request: HttpRequest, invitation_id: int) -> "Text | None":
    revoked = usable_invitations().filter(pk=invitation_id).update(expires_at=timezone.now())
    return _("The invitation is revoked.") if revoked else None


def _account(player_id: int) -> User:
    return User.objects.exclude(kind=AccountKind.COMPUTER).get(pk=player_id)


def _cleaned(form: forms.Form) -> dict[str, Any]:
    for field in form:
        for error in field.errors:
            raise Refused(filled(_("%(field)s: %(error)s"), field=field.label, error=error))
    return form.cleaned_data
