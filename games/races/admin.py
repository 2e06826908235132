from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from games.core.admin import ReadOnlyAdmin
from games.races.models import Race, Rating


@admin.register(Race)
class RaceAdmin(ReadOnlyAdmin):
    list_display = ["id", "host", "status", "format", "rated", "listed", "created_at"]
    list_filter = ["format", "rated", "listed"]
    list_select_related = ["host"]
    search_fields = ["=id", "=seats__player__username"]
    search_help_text = _("A race's id or a player's name.")
    ordering = ["-created_at"]
    readonly_fields = ["players"]

    def players(self, race: Race) -> str:
        seats = race.seats.select_related("player").order_by("rank", "pk")
        return ", ".join(f"{seat.rank}. {seat}" if seat.rank else str(seat) for seat in seats)


@admin.register(Rating)
class RatingAdmin(ReadOnlyAdmin):
    list_display = ["player", "format", "among", "points", "matches", "wins"]
    list_filter = ["format", "among"]
    list_select_related = ["player"]
    search_fields = ["=player__username"]
    ordering = ["-points"]
