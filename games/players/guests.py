"""How a guest ends, other than by keeping the account: signing in, signing out, or disuse."""

import contextlib
from typing import Any

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.db.models import ProtectedError
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.accounts.auth import player
from games.accounts.devices import other_devices
from games.accounts.guests import waiting_guest
from games.accounts.models import AccountKind, User
from games.accounts.player_data import lock_players, player_data
from games.accounts.reauthentication import ask_to_reauthenticate, has_authenticated
from games.contests.contest import give_games
from games.core.text.words import Text, number
from games.play.models import Game
from games.players.deletion import delete_account


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def claim(request: HttpRequest) -> HttpResponseBase:
    """Asks a member whether the guest who was in this browser is theirs."""
    wanted, guest = request.GET.get("next", ""), waiting_guest(request)
    onward = wanted if get_adapter().is_safe_url(wanted) else "/games"
    if guest is None or player(request).is_guest:
        return HttpResponseRedirect(onward)
    # A browser that came by a link may be in a stranger's account.
    if not has_authenticated(request):
        return ask_to_reauthenticate(request)
    if request.method != "POST":
        context = {
            "guest": guest,
            "games": Game.objects.listed().filter(player=guest).count(),
            "onward": onward,
        }
        return render(request, "players/claim.html", context)
    _hand_over(request, guest, player(request))
    return HttpResponseRedirect(onward)


def forget_signed_out_guest(request: HttpRequest, user: User | None, **_: Any) -> None:
    """This runs before the session ends, so a sign-out that is cut short can be tried again."""
    if user is not None and user.is_guest and not other_devices(request):
        forget_guest(user)


def forget_guest(guest: User) -> None:
    """As a deleted account. If no contest has a place for it, nothing is left."""
    if User.objects.filter(pk=guest.pk, kind=AccountKind.GUEST).exists():
        delete_account(guest)
        with contextlib.suppress(ProtectedError):
            User.objects.filter(pk=guest.pk).delete()


def _hand_over(request: HttpRequest, guest: User, account: User) -> None:
    """The games move in one commit. What is left of the guest goes afterwards."""
    name = guest.username
    before = set(guest.games.values_list("pk", flat=True))
    notes = _move_games(guest, account)
    forget_guest(guest)
    games = Game.objects.filter(pk__in=before).select_related("deal")
    if count := games.filter(player=account).count():
        brought = ngettext(
            "%(count)s game that you played as %(name)s is now in your account.",
            "%(count)s games that you played as %(name)s are now in your account.",
            count,
        )
        messages.success(request, brought % {"count": number(count), "name": name})
    left = gettext(
        "Your account has its own game in “%(title)s”, so the one played as %(name)s "
        "could not be brought along."
    )
    for game in games.exclude(player=account):
        messages.warning(request, left % {"title": game, "name": name})
    for note in notes:
        messages.warning(request, str(note))


@transaction.atomic
def _move_games(guest: User, account: User) -> list[Text]:
    lock_players(guest.pk, account.pk)
    User.objects.lock_to_act(account)
    if not User.objects.filter(pk=guest.pk, kind=AccountKind.GUEST).exists():
        return []
    account.save_settings(guest.settings, overwrite=False)
    practice = guest.games.exclude(mode__in=settings.CONTESTS)
    # Both may have been given one game, and played on differently.
    practice.filter(import_key__in=account.games.values("import_key")).update(import_key="")
    give_games(practice, account)
    return [note for each in player_data() for note in each.hand_over(guest, account)]
