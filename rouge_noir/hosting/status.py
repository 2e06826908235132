"""The status page, for staff. It reads only what the site stores for other reasons."""

import logging
import shutil
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from functools import partial
from typing import Any

from allauth.account.decorators import reauthentication_required
from allauth.core.exceptions import ReauthenticationRequired
from django.conf import settings
from django.db import connection
from django.db.models import Count
from django.db.models.functions import TruncDate
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.accounts import mail
from games.accounts.auth import player
from games.accounts.models import AccountKind, User
from games.accounts.sockets import online_account_ids
from games.coach.models import Job
from games.computers.models import Plan
from games.core.errors import NotFound
from games.core.http.streaming import streamed_file
from games.core.jobs.queues import OPEN
from games.core.models import Heartbeat
from games.core.realtime.hub import hub
from games.daily.models import ReservedDeal
from games.fair_play.models import Check
from games.moderation.access import staff_page
from games.play import pool
from games.play.models import IN_TOTALS, Game
from rouge_noir.hosting import rotation
from rouge_noir.hosting.preflight import has_compiler
from rouge_noir.version import version

logger = logging.getLogger(__name__)

_DAYS = 30
_NAMES_SHOWN = 50
_BACKUP_IS_LATE = timedelta(hours=25)
_PIECE_BYTES = 256 * 1024


@require_safe
@staff_page(lambda user: user.is_staff)
def status(request: HttpRequest) -> HttpResponse:
    online = online_account_ids()
    named = User.objects.filter(pk__in=sorted(online)[:_NAMES_SHOWN])
    context = {
        "problems": list(_problems(request)),
        "activity": _activity(),
        "online": len(online),
        "names": named.order_by("name_key").values_list("username", flat=True),
        "deals": pool.secret_deals().count(),
        "sprints": pool.sprint_deals().count(),
        "reserved": ReservedDeal.objects.count(),
        "questions": Job.objects.filter(OPEN).count(),
        "checks": Check.objects.filter(OPEN).count(),
        "plans": Plan.objects.filter(OPEN, pending=True, steps="").count(),
        "version": version(),
        "database": connection.display_name,
        "database_bytes": rotation.database_bytes(),
        "free_bytes": shutil.disk_usage(settings.DATA_DIR).free,
        "backups": rotation.current_backups(),
        "backup_bytes": sum(backup.size for backup in rotation.saved_backups()),
    }
    return render(request, "hosting/status.html", context)


def _activity() -> dict[str, Any]:
    """By day, ending today. A guest is a sign-up too, and a computer is nobody."""
    days = [timezone.localdate() - timedelta(days=ago) for ago in reversed(range(_DAYS))]
    since = timezone.make_aware(datetime.combine(days[0], time()))
    computers = User.objects.filter(kind=AccountKind.COMPUTER)
    joined = User.objects.filter(date_joined__gte=since).exclude(kind=AccountKind.COMPUTER)
    sign_ups = dict(joined.values_list(TruncDate("date_joined")).annotate(Count("pk")))
    games = Game.objects.filter(started_at__gte=since, source__in=IN_TOTALS)
    by_day = games.exclude(player__in=computers).values_list(TruncDate("started_at"))
    played = by_day.annotate(players=Count("player", distinct=True), games=Count("pk"))
    counts = {
        "players": {day: players for day, players, _games in played},
        "games": {day: games for day, _players, games in played},
        "sign_ups": sign_ups,
    }
    series = {name: tuple(each.get(day, 0) for day in days) for name, each in counts.items()}
    return {"days": tuple(days), **series}


def _problems(request: HttpRequest) -> Iterator[str]:
    """The worst first. Each says what to do."""
    if not rotation.has_one_within(_BACKUP_IS_LATE):
        yield (
            _("There is no backup from the last day. The server’s log says why.")
            if rotation.is_automatic()
            else _("This site does not back itself up. Make sure that something else does.")
        )
    if rotation.bytes_lacking():
        yield _("The disk is too full for another backup. Make room on it.")
    if not Heartbeat.recent("hints").exists():
        yield _("No worker is running, so there are no hints or reviews. Start one.")
    if not pool.secret_deals().exists():
        yield _("No deal is ready, so a race cannot start. A worker should prove one soon.")
    if hub.redis_is_down:
        yield _("Redis is out of reach, so standings lag. Check that it is running.")
    if failure := mail.last_failure:
        yield _("The last mail was not sent (%(error)s). Check EMAIL_URL.") % {"error": failure}
    if "X-Forwarded-For" in request.headers and not settings.TRUSTED_PROXIES:
        yield _("All players share the limits of the proxy’s address. Set ROUGE_NOIR_PROXIES.")
    if not settings.RATE_LIMITS:
        yield _("Nothing slows down password guessing. Turn ROUGE_NOIR_RATE_LIMITS on.")
    if not has_compiler():
        yield _("Hints and reviews take 100 times as long as they should. Install numba.")
    if not settings.CONTACT:
        yield _("Players have no way to reach you. Set ROUGE_NOIR_CONTACT.")


@require_safe
@staff_page(lambda user: user.is_staff and user.is_superuser)
def latest_backup(request: HttpRequest) -> HttpResponseBase:
    """It holds every password's hash and today's deal, so it asks for the password again."""
    try:
        response: HttpResponseBase = reauthentication_required(_send_latest_backup)(request)
    except ReauthenticationRequired:
        # The way back is by the status page, or the form would stay on the screen.
        back = reverse("status", query={"download": "backup"})
        return redirect(reverse("account_reauthenticate", query={"next": back}))
    return response


def _send_latest_backup(request: HttpRequest) -> HttpResponseBase:
    if not (backups := rotation.current_backups()):
        raise NotFound(_("There is no backup yet."))
    backup = backups[0].path

    def pieces() -> Iterator[bytes]:
        with backup.open("rb") as file:
            yield from iter(partial(file.read, _PIECE_BYTES), b"")

    logger.info("Account %s is downloading %s.", player(request).pk, backup.name)
    kind = "application/vnd.sqlite3"
    return streamed_file(request, pieces(), name=backup.name, content_type=kind)


urlpatterns = [
    path("status", status, name="status"),
    path("status/backup", latest_backup, name="latest-backup"),
]
