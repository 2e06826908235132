from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from games.accounts.auth import viewer
from games.accounts.models import User
from games.core.errors import Forbidden
from games.moderation.models import MODERATE


def may_moderate(user: User | None) -> bool:
    return user is not None and user.is_staff and user.has_perm(MODERATE)


def for_moderators(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @never_cache
    @wraps(view)
    def guarded(request: HttpRequest, **path: Any) -> HttpResponse:
        if viewer(request) is None:
            return redirect_to_login(reverse("moderation"))
        if not may_moderate(viewer(request)):
            raise Forbidden(_("This page is for the site’s staff."))
        return view(request, **path)

    return guarded
