from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.coach.models import Job
from games.core.admin import ReadOnlyAdmin


@admin.register(Job)
class JobAdmin(ReadOnlyAdmin):
    list_display = ("id", "kind", "status", "attempts", "created_at", "error")
    list_filter = ("kind", "error")
    ordering = ("-created_at",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Job]:
        """An early review holds its player's cards and moves, which staff may not see."""
        return super().get_queryset(request).filter(secret_game=None)
