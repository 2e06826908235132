"""The admin's accounts, where a ban or a new name is a decision like any other."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.forms import UserChangeForm
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.accounts.admin import AccountAdmin
from games.accounts.auth import player
from games.accounts.models import User
from games.core.text.words import filled
from games.moderation import decisions
from games.moderation.models import Decision


class PlayerForm(UserChangeForm):  # type: ignore[type-arg]
    def clean(self) -> dict[str, Any] | None:
        fields = self.cleaned_data
        is_staff = fields.get("is_staff", False)
        if is_staff and "is_active" in self.changed_data and not fields["is_active"]:
            raise forms.ValidationError(decisions.STAFF_ARE_NOT_BANNED)
        return super().clean()


@admin.register(User)
class PlayerAdmin(AccountAdmin):
    form = PlayerForm
    actions = ["ban", "unban"]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if not change:
            return super().save_model(request, obj, form, change)
        staff, changed = player(request), set(form.changed_data)
        obj.save(update_fields=changed & {"is_staff", "is_superuser"})
        if "username" in changed:
            decisions.rename(staff, obj, old=form.initial["username"], new=obj.username)
        if "is_active" in changed:
            (decisions.unban if obj.is_active else decisions.ban)(staff, obj)
        return None

    @admin.action(description=_("Ban the selected accounts"), permissions=["change"])
    def ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        if users.filter(is_staff=True).exists():
            self.message_user(request, decisions.STAFF_ARE_NOT_BANNED, messages.WARNING)
        count = self._decide(request, users.filter(is_staff=False), decisions.ban, "Banned.")
        self.message_user(request, filled(_("Banned: %(count)s."), count=count))

    @admin.action(description=_("Unban the selected accounts"), permissions=["change"])
    def unban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        count = self._decide(request, users, decisions.unban, "Unbanned.")
        self.message_user(request, filled(_("Unbanned: %(count)s."), count=count))

    def _decide(
        self,
        request: HttpRequest,
        users: QuerySet[User],
        decide: Callable[[User, User], Decision | None],
        logged_as: str,
    ) -> int:
        # One transaction for all would lock the leaderboards' counts out of order, and could
        # deadlock with a finish.
        changed = [user for user in users if decide(player(request), user)]
        for user in changed:
            self.log_change(request, user, logged_as)
        return len(changed)
