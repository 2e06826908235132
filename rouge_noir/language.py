"""The language of each request, and choosing another."""

import contextlib

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import path
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from games.accounts.auth import viewer
from games.accounts.models import User
from games.core.errors import OUTAGES, Forbidden, Refused
from games.core.http.addresses import origin_is_ours
from games.core.text import languages


class Language(MiddlewareMixin):
    """The account's choice, or else this browser's, or else Accept-Language."""

    def process_request(self, request: HttpRequest) -> None:
        language = languages.asked_for(request.headers)
        if language != languages.PSEUDO and "authorization" not in request.headers:
            # The page that reports an outage needs a language too.
            with contextlib.suppress(*OUTAGES):
                if chosen := _chosen_by_account(request):
                    language = request.META["ACCOUNT_LANGUAGE"] = chosen
        translation.activate(language)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        patch_vary_headers(response, ("Accept-Language", "Cookie"))
        response.headers.setdefault("Content-Language", languages.tag(languages.active()))
        # Sockets read the cookie, and so do pages once the player has signed out.
        chosen, name = request.META.get("ACCOUNT_LANGUAGE"), settings.LANGUAGE_COOKIE_NAME
        if chosen and chosen != request.COOKIES.get(name) and name not in response.cookies:
            _keep_in_browser(response, chosen)
        translation.deactivate()
        return response


def _chosen_by_account(request: HttpRequest) -> str:
    """An account with no language takes the one that its browser chose before signing in."""
    if (user := viewer(request)) is None:
        return ""
    in_browser = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
    if not user.language and languages.is_offered(in_browser):
        _keep_on_account(user, in_browser)
    return user.language if languages.is_offered(user.language) else ""


def _keep_on_account(user: User, language: str) -> None:
    user.language = language
    User.objects.filter(pk=user.pk).update(language=language)


def _keep_in_browser(response: HttpResponse, language: str) -> None:
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.LANGUAGE_COOKIE_AGE,
        secure=settings.LANGUAGE_COOKIE_SECURE,
        samesite="Lax",
    )


# A visitor's pages carry no CSRF token, so that they can be kept offline. Origin stands in for it.
@csrf_exempt
@require_POST
def choose(request: HttpRequest) -> HttpResponse:
    if not origin_is_ours({name.lower(): value for name, value in request.headers.items()}):
        raise Forbidden(_("The language can be changed only from this site’s own pages."))
    language = request.POST.get("language", "").lower()
    if not languages.is_offered(language):
        raise Refused(_("This site is not available in that language."))
    if user := viewer(request):
        _keep_on_account(user, language)
    back = request.POST.get("next")
    if back is None:
        response = HttpResponse(status=204)
    else:
        response = HttpResponseRedirect(
            back if url_has_allowed_host_and_scheme(back, None) else "/"
        )
    _keep_in_browser(response, language)
    return response


urlpatterns = [path("language", choose)]
