from typing import Any

from allauth.mfa.admin import Authenticator
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.accounts.models import AccountKind, ApiToken, User

# Its form could give a passkey to another account.
admin.site.unregister(Authenticator)

_RIGHTS = ("is_staff", "is_superuser", "groups", "user_permissions")


class AccountAdmin(UserAdmin):  # type: ignore[type-arg]
    """games/moderation adds bans to it, and registers it."""

    list_display = [
        "username",
        "kind",
        "email",
        "is_active",
        "is_staff",
        "date_joined",
        "last_login",
    ]
    list_filter = ["kind", "is_active", "is_staff"]
    search_fields = ["username", "email"]
    ordering = ["-pk"]
    filter_horizontal = []  # Django's two-pane widget has ARIA faults
    readonly_fields = ["email", "date_joined", "last_login"]
    fieldsets = [
        (None, {"fields": ["username", "password", "email", "date_joined", "last_login"]}),
        ("Standing", {"fields": ["is_active"], "description": _("An inactive account is banned.")}),
        ("Staff", {"fields": _RIGHTS}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        """A computer cannot be renamed, banned or given a password."""
        return super().get_queryset(request).exclude(kind=AccountKind.COMPUTER)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        """A deleted account keeps its label, which is no valid name, and gets no rights."""
        if obj is not None and obj.is_deleted:
            return [*self.readonly_fields, "username", *_RIGHTS]
        return list(self.readonly_fields)

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Only a superuser edits an account: its form can grant any right."""
        if obj is not None and not request.user.is_superuser:
            return False
        return super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Deleting the row would take the player out of other people's races."""
        return False


@admin.register(ApiToken)
class ApiTokenAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Staff can see that a token exists, and revoke it by deleting it."""

    list_display = ["__str__", "user", "created_at"]
    search_fields = ["user__username", "label"]
    fields = ["user", "label", "created_at"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False
