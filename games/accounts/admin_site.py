"""The admin, behind the site's own pages for signing in, where guessing is throttled."""

from functools import wraps
from typing import Any

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse

from games.accounts import reauthentication


class AdminSite(admin.AdminSite):
    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        response: HttpResponse = secure_admin_login(lambda _: redirect("admin:index"))(request)
        return response

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            is_fresh = reauthentication.authenticated_within(
                request, reauthentication.STAFF_MINUTES
            )
            if is_fresh or request.path == reverse("admin:logout"):
                return view(request, *args, **kwargs)  # type: ignore[no-any-return]
            return reauthentication.ask_to_reauthenticate(request)

        return super().admin_view(guarded, cacheable)
