from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from games.accounts.auth import viewer
from games.accounts.models import User
from games.accounts.reauthentication import (
    STAFF_MINUTES,
    View,
    ask_to_reauthenticate,
    authenticated_within,
)
from games.core.errors import Forbidden
from games.moderation.models import MODERATE


def may_moderate(user: User | None) -> bool:
    return user is not None and user.is_staff and user.has_perm(MODERATE)


def staff_page(may_see: Callable[[User], bool]) -> Callable[[View], View]:
    """A visitor is asked to sign in, staff to do so again, and anyone else is refused."""

    def guard(view: View) -> View:
        @never_cache
        @wraps(view)
        def guarded(request: HttpRequest, **path: Any) -> HttpResponseBase:
            # A button's address cannot be opened, so it leads back to the page that has it.
            form_page = request.POST.get("next") or reverse("moderation")
            back = form_page if request.method == "POST" else request.get_full_path()
            if (user := viewer(request)) is None:
                return redirect_to_login(back)
            if not may_see(user):
                raise Forbidden(_("This page is for the site’s staff."))
            if not authenticated_within(request, STAFF_MINUTES):
                return ask_to_reauthenticate(request, back)
            return view(request, **path)

        return guarded

    return guard


for_moderators = staff_page(may_moderate)
