"""How a guest ends, other than by keeping the account: signing in, signing out, or disuse."""

import contextlib

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import SESSION_KEY
from django.db import transaction
from django.db.models import ProtectedError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext, ngettext

from games.accounts.auth import player
from games.accounts.guests import guest_in, note_visit
from games.accounts.models import AccountKind, User
from games.clubs import own_data as clubs
from games.contests.contest import all_contests, give_games
from games.core.errors import OUTAGES
from games.core.words import Text, number
from games.moderation import own_data as moderation
from games.play.models import Game
from games.players.deletion import delete_account
from games.puzzles import own_data as puzzles


class Guests(MiddlewareMixin):
    """Whichever page changes who is signed in, a guest's games are not left with no way in."""

    def process_request(self, request: HttpRequest) -> None:
        # The view will meet an outage too, and say so.
        with contextlib.suppress(*OUTAGES):
            if guest := guest_in(request):
                request.META["GUEST"] = guest
                note_visit(request, guest)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if guest := request.META.get("GUEST"):
            signed_in = request.session.get(SESSION_KEY)
            if signed_in is None:
                forget_guest(guest)
            elif signed_in != str(guest.pk):
                _hand_over(request, guest, player(request))
        return response


def forget_guest(guest: User) -> None:
    """As a deleted account. If no contest has a place for it, nothing is left."""
    if User.objects.filter(pk=guest.pk, kind=AccountKind.GUEST).exists():
        delete_account(guest)
        with contextlib.suppress(ProtectedError):
            guest.delete()


def _hand_over(request: HttpRequest, guest: User, account: User) -> None:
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
    # In the order of a game that is finishing, which takes its own row and then its player's.
    # One with no deal yet cannot finish, and its contest's row comes first.
    in_play = Game.objects.filter(player__in=[guest, account], finished_at=None).exclude(deal=None)
    list(in_play.select_for_update(no_key=True).order_by("pk").values("pk"))
    for player_id in sorted([guest.pk, account.pk]):
        User.objects.lock(player_id)
    if not User.objects.filter(pk=guest.pk, kind=AccountKind.GUEST).exists():
        return []
    notes = clubs.hand_over(guest, account)
    notes += [note for contest in all_contests() for note in contest.hand_over(guest, account)]
    practice = guest.games.exclude(mode__in=settings.CONTESTS)
    # Both may have imported one record, and played on differently.
    practice.filter(import_key__in=account.games.values("import_key")).update(import_key="")
    give_games(practice, account)
    moderation.hand_over(guest, account)
    puzzles.hand_over(guest, account)
    return notes
