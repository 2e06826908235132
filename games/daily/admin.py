"""Staff can strike a result. They see no more of a deal than anyone else."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.accounts.auth import player
from games.core.admin import ReadOnlyAdmin
from games.core.text.words import filled, in_english
from games.daily.models import Attempt, Challenge
from games.moderation import decisions


@admin.register(Challenge)
class ChallengeAdmin(ReadOnlyAdmin):
    list_display = ["day", "deal__grade", "deal__sealed_at"]
    ordering = ["-day"]


@admin.register(Attempt)
class AttemptAdmin(ReadOnlyAdmin):
    list_display = [
        "challenge",
        "player",
        "game__status",
        "game__cards_home",
        "game__score_moves",
        "game__score_ms",
        "game__struck",
    ]
    list_filter = ["challenge__day", "game__struck", "game__status"]
    list_select_related = ["challenge", "player", "game"]
    search_fields = ["=player__username", "=game__id"]
    search_help_text = _("A player's name or a game's id.")
    ordering = ["-id"]
    actions = ["strike", "restore"]

    def has_strike_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("daily.change_attempt")

    @admin.action(description=_("Strike from the leaderboards"), permissions=["strike"])
    def strike(self, request: HttpRequest, attempts: QuerySet[Attempt]) -> None:
        self._mark(request, attempts, struck=True)

    @admin.action(description=_("Restore to the leaderboards"), permissions=["strike"])
    def restore(self, request: HttpRequest, attempts: QuerySet[Attempt]) -> None:
        self._mark(request, attempts, struck=False)

    def _mark(self, request: HttpRequest, attempts: QuerySet[Attempt], *, struck: bool) -> None:
        decide = decisions.strike if struck else decisions.restore
        changed = [attempt for attempt in attempts if decide(player(request), attempt.game)]
        for attempt in changed:
            with in_english():
                self.log_change(
                    request, attempt, "Result struck." if struck else "Result restored."
                )
        done = _("Results struck: %(count)s.") if struck else _("Results restored: %(count)s.")
        self.message_user(request, filled(done, count=len(changed)))
