from typing import Any

from django.contrib import admin
from django.contrib.auth import get_user_model
from django.db.models import QuerySet
from django.http import HttpRequest


class ReadOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """For records that only play may write. Declare an action's own `permissions` to allow it."""

    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        """Django would split a name at its spaces, and SQLite knows the case of A to Z only."""
        is_a_name = " " in search_term.strip() or not search_term.isascii()
        if is_a_name and (player := get_user_model().objects.named(search_term).first()):
            search_term = f'"{player.username}"'
        return super().get_search_results(request, queryset, search_term)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django filters on any field, and `?seed__startswith=` would spell a secret out."""
        return any(f"{lookup}__".startswith(f"{name}__") for name in self.list_filter)
