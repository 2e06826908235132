"""The moderation page and its buttons, and the views in which players report and dismiss."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ObjectDoesNotExist
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.accounts.auth import player
from games.accounts.invitations import usable_invitations
from games.accounts.models import AccountKind, Invitation, User
from games.accounts.naming import name_now
from games.accounts.reauthentication import View
from games.core.errors import NotFound, Refused
from games.core.http.addresses import client_address
from games.core.http.network import shared_url
from games.core.ids import new_id
from games.core.text.words import Text, filled
from games.moderation import decisions, queue
from games.moderation.access import for_moderators
from games.moderation.forms import ClearReportsForm, InvitationForm, RenameForm, ReportForm
from games.moderation.models import Decision
from games.moderation.notifications import unread_decisions
from games.moderation.templatetags.moderation import for_staff
from games.play.models import Game

Decide = Callable[[User, Any], Decision | None]

_CASES_A_PAGE = 10
_GAMES_IN_A_CASE = 5
_ROWS_A_PAGE = 20
_NOTHING_TO_DO = _("That had been dealt with already, so nothing has changed.")


@require_safe
@for_moderators
def moderation(request: HttpRequest) -> HttpResponse:
    """Show the queue or, with `name` or `player`, everything about one player."""
    record = Decision.objects.select_related("staff", "player", "game__deal", "undoing")
    context: dict[str, Any]
    if found := _looked_up(request):
        record = record.filter(player=found)
        page = Paginator(queue.ranked_games(found), _ROWS_A_PAGE).get_page(request.GET.get("page"))
        context = {"found": found, "page": page, "cases": [queue.case_of(found, list(page))]}
    else:
        context = _waiting(request)
    pages = Paginator(record.order_by("-pk"), _ROWS_A_PAGE)
    context["record"] = pages.get_page(request.GET.get("record"))
    if settings.INVITATION_ONLY and not found:
        context["invitations"] = usable_invitations().select_related("made_by").order_by("-pk")
        context["form"] = InvitationForm(initial={"key": new_id()})
    return render(request, "moderation/moderation.html", context)


def _looked_up(request: HttpRequest) -> User | None:
    people = User.objects.exclude(kind=AccountKind.COMPUTER)
    number = request.GET.get("player", "")
    if number.isascii() and number.isdigit() and len(number) < 19:
        return people.filter(pk=int(number)).first()
    name = request.GET.get("name", "")[:200]
    return (people & User.objects.named(name_now(name))).first() if name.strip() else None


def _waiting(request: HttpRequest) -> dict[str, Any]:
    page = Paginator(queue.waiting_players(), _CASES_A_PAGE).get_page(request.GET.get("page"))
    players = User.objects.in_bulk(page)
    cases = [
        queue.case_of(players[pk], list(queue.ranked_games(players[pk])[:_GAMES_IN_A_CASE]))
        for pk in page
        if pk in players
    ]
    return {"page": page, "cases": cases}


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def report(request: HttpRequest, name: str) -> HttpResponse:
    kinds = [AccountKind.PERSON, AccountKind.GUEST]
    reported = User.objects.named(name).filter(is_active=True, kind__in=kinds).first()
    if reported is None:
        raise NotFound(_("No player has that name."))
    back = _way_back(request, reverse("profile", args=[reported.username]))
    form, status = ReportForm(request.POST if request.method == "POST" else None), 200
    if form.is_valid():
        try:
            is_new = queue.report(
                player(request), reported, **form.cleaned_data, address=client_address(request)
            )
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
        else:
            thanks = _("Thank you. Staff will look at your report.")
            messages.success(request, thanks if is_new else _("You have reported that already."))
            return redirect(back)
    context = {"form": form, "reported": reported, "back": back}
    return render(request, "moderation/report.html", context, status=status)


@require_POST
def dismiss(request: HttpRequest, decision_id: int) -> HttpResponse:
    unread_decisions(request).filter(pk=decision_id).update(unread=False)
    return redirect(_way_back(request, reverse("home")))


def _way_back(request: HttpRequest, otherwise: str) -> str:
    """Give the page of this site that `next` names."""
    address = request.POST.get("next") or request.GET.get("next", "")
    is_ours = address.startswith("/") and url_has_allowed_host_and_scheme(address, None)
    return address if is_ours and address.isprintable() and len(address) <= 500 else otherwise


def button(work: Callable[..., "Decision | Text | HttpResponse | None"]) -> View:
    """Make the view of a button, which leads back to the page and says how it went.

    `work` returns its decision, other news, a page of its own, or None if there was nothing to do.
    """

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
            if isinstance(done, HttpResponse):
                return done
            if isinstance(done, Decision):
                done = f"{done.player} · {for_staff(done)}"
            level = messages.SUCCESS if done else messages.INFO
            messages.add_message(request, level, done or _NOTHING_TO_DO)
        return redirect(_way_back(request, reverse("moderation")))

    return view


@button
def decide_on_game(request: HttpRequest, game_id: str, decide: Decide) -> Decision | None:
    return decide(player(request), Game.objects.get(pk=game_id))


@button
def decide_on_player(request: HttpRequest, player_id: int, decide: Decide) -> Decision | None:
    return decide(player(request), _account(player_id))


@button
def clear_reports(request: HttpRequest, player_id: int) -> Decision | None:
    seen = _cleaned(ClearReportsForm(request.POST))
    return decisions.clear_reports(player(request), _account(player_id), **seen)


@button
def rename(request: HttpRequest, player_id: int) -> Decision | None:
    names = _cleaned(RenameForm(request.POST))
    return decisions.rename(player(request), _account(player_id), **names)


@button
def give_reset_link(request: HttpRequest, player_id: int) -> HttpResponse:
    owner = _account(player_id)
    url = shared_url(request, decisions.give_reset_link(player(request), owner))
    context = {
        "owner": owner,
        "url": url,
        "back": reverse("moderation", query={"player": owner.pk}),
    }
    return render(request, "moderation/reset_link.html", context)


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
