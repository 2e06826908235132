from django.contrib import admin

from games.coach.models import Job
from games.core.admin import ReadOnlyAdmin


@admin.register(Job)
class JobAdmin(ReadOnlyAdmin):
    list_display = ("id", "kind", "status", "attempts", "created_at", "error")
    list_filter = ("kind", "error")
    ordering = ("-created_at",)
