"""Staff can take a club off the public list. They are outsiders of a private one."""

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.clubs.access import lock
from games.clubs.members import hide_games
from games.clubs.models import Club
from games.core.admin import ReadOnlyAdmin


@admin.register(Club)
class ClubAdmin(ReadOnlyAdmin):
    list_display = ["name", "created_at"]
    fields = ["name", "created_at"]
    search_fields = ["name"]
    ordering = ["-created_at"]
    actions = ["unlist"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        return Club.objects.filter(listed=True).order_by(*self.ordering)

    def has_unlist_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("clubs.change_club")

    @admin.action(description=_("Take off the public list"), permissions=["unlist"])
    def unlist(self, request: HttpRequest, clubs: QuerySet[Club]) -> None:
        for club in clubs:
            with transaction.atomic():
                lock(club)
                hide_games(club)
                Club.objects.filter(pk=club.pk).update(listed=False)
            self.log_change(request, club, "Taken off the public list.")
