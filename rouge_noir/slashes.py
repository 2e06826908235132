"""A page's address works with a slash at its end too. Django adds one where it is missing."""

from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path, iri_to_uri


class DropTrailingSlash(MiddlewareMixin):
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
