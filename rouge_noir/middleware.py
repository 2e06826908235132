"""The site's own middleware: pages for refusals and outages, and its redirects."""

import logging

from django.conf import settings
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponsePermanentRedirect,
    HttpResponseRedirect,
    JsonResponse,
)
from django.middleware.csrf import REASON_BAD_ORIGIN
from django.template.loader import render_to_string
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path, iri_to_uri
from django.utils.translation import gettext_lazy as _
from django.views import csrf

from games.core.errors import OUTAGES, DatabaseDown, Refused
from games.core.http.addresses import WrongOrigin, log_wrong_origin

logger = logging.getLogger(__name__)

_UNROUTED = {
    404: _("There is no such route. /api/v1/docs lists them."),
    405: _("This route does not take that method."),
}


class RefusalPages(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refused):
            return _page(error, request)
        if isinstance(error, OUTAGES):
            logger.warning("A page failed, as the database cannot be used: %s", error)
            # Without the request, the page does not look the player up.
            return _page(DatabaseDown(), None)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """A request that reached no route of the API still gets its error in JSON."""
        reason = _UNROUTED.get(response.status_code)
        if reason and request.path.startswith("/api/") and not isinstance(response, JsonResponse):
            allowed = {"Allow": response["Allow"]} if "Allow" in response else {}
            return JsonResponse({"detail": reason}, status=response.status_code, headers=allowed)
        return response


class ReportedRedirects(MiddlewareMixin):
    """A script that sends a form cannot read a redirect, so it asks to be told where to go."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        asked = request.method == "POST" and "HTTP_X_REPORT_REDIRECT" in request.META
        if asked and isinstance(response, HttpResponseRedirect):
            response.status_code, response["X-Redirect"] = 204, response.url
            del response["Location"]
        return response


class ContentSecurityPolicy(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # Django's debug pages have their styles and scripts inline.
        if not (settings.DEBUG and response.status_code in (404, 500)):
            response["Content-Security-Policy"] = settings.CONTENT_SECURITY_POLICY
        return response


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Reloading mends an expired form, but not a proxy that hides the site's address."""
    origin = request.headers.get("Origin", "null")
    if origin == "null" or reason != REASON_BAD_ORIGIN % origin:
        return csrf.csrf_failure(request, reason)
    ours = f"{request.scheme}://{request.get_host()}"
    log_wrong_origin(origin, ours)
    return _page(WrongOrigin(origin, ours), request)


def _page(refusal: Refused, request: HttpRequest | None) -> HttpResponse:
    body = render_to_string("refused.html", {"refusal": refusal}, request)
    return HttpResponse(body, status=refusal.status, headers=refusal.headers)


class DropTrailingSlash(MiddlewareMixin):
    """A page's address works with a slash at its end too. Django adds one where it is missing."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        bare = request.path.rstrip("/")
        if bare == request.path or is_valid_path(request.path) or not (page := is_valid_path(bare)):
            return None
        if bare.startswith("/api/") and page.url_name != "openapi-view":
            return None
        query = iri_to_uri(request.META.get("QUERY_STRING", ""))
        return HttpResponsePermanentRedirect(
            escape_uri_path(bare) + (query and f"?{query}"),
            preserve_request=request.method not in ("GET", "HEAD"),
        )
