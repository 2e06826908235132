"""Staff can look but not touch, and see no more of a secret deal than anyone else."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _

from games.core.admin import ReadOnlyAdmin
from games.play import log
from games.play.models import Deal, Game
from games.play.terms import from_ms


@admin.register(Deal)
class DealAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "rules", "grade", "in_pool", "created_at", "sealed_at"]
    list_filter = ["in_pool", "rules", "grade"]
    search_fields = ["=number"]

    def get_fields(self, request: HttpRequest, obj: Deal | None = None) -> list[Any]:
        public = ["origin", "rules", "number", "fingerprint", "grade", "in_pool", "sealed_at"]
        return [*public, "seed", "deck", "solution"] if obj and obj.is_public else public


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin):
    list_display = ["id", "player", "deal", "mode", "status", "cards_home", "moves", "created_at"]
    list_filter = ["mode", "status"]
    list_select_related = ["player", "deal"]
    search_fields = ["=id", "=player__username", "=deal__number"]
    search_help_text = _("A game's id, a player's name or a deal number.")
    ordering = ["-created_at"]
    fieldsets = [
        (None, {"fields": ["id", "player", "deal", "mode", "created_at", "source"]}),
        ("Standing", {"fields": ["by_program", "struck", "held", "second_look", "aids"]}),
        ("Terms", {"fields": ["ranked", "opens_at", "started_at", "closes_at", "undo_policy"]}),
        ("Result", {"fields": ["status", "finished_at", "cards_home", "score_moves", "score_ms"]}),
        ("Log", {"fields": ["action_log"]}),
    ]

    @admin.display(description=_("Actions"))
    def action_log(self, game: Game) -> str:
        if not game.is_sealed:
            return str(_("Secret until the contest is sealed."))
        rows = format_html_join(
            "",
            "<tr><td>{}</td><td>{}</td><td>{}</td><td>{}</td></tr>",
            (
                (seq, move or kind, f"{elapsed_ms / 1000:.1f}", f"{from_ms(at_ms):%F %T}")
                for seq, kind, move, _, at_ms, elapsed_ms in log.entries(game.pk)
            ),
        )
        return format_html(
            "<table><tr><th>Seq</th><th>Action</th><th>Clock (s)</th><th>UTC</th></tr>{}</table>",
            rows,
        )
