"""The moderation page, and the two that players use: to report, and to dismiss a decision."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.accounts.auth import player
from games.accounts.invitations import usable_invitations
from games.accounts.models import AccountKind, User
from games.accounts.renaming import name_now
from games.core.errors import NotFound, Refused
from games.core.http.addresses import client_address
from games.core.ids import new_id
from games.moderation import queue, reports
from games.moderation.access import for_moderators
from games.moderation.forms import InvitationForm, ReportForm
from games.moderation.models import Decision
from games.moderation.notifications import unread_decisions

_CASES_A_PAGE = 10
_GAMES_IN_A_CASE = 5
_ROWS_A_PAGE = 20


@require_safe
@for_moderators
def moderation(request: HttpRequest) -> HttpResponse:
    """The queue; or with `name` or `player`, everything about one player."""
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
    back = way_back(request, reverse("profile", args=[reported.username]))
    form, status = ReportForm(request.POST if request.method == "POST" else None), 200
    if form.is_valid():
        try:
            is_new = reports.report(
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
    return redirect(way_back(request, reverse("home")))


def way_back(request: HttpRequest, otherwise: str) -> str:
    """The page of this site that `next` names."""
    address = request.POST.get("next") or request.GET.get("next", "")
    is_ours = address.startswith("/") and url_has_allowed_host_and_scheme(address, None)
    return address if is_ours and address.isprintable() and len(address) <= 500 else otherwise
