"""Pages for refusals and outages. The API has its own handlers, which answer in JSON."""

import logging

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from games.core.errors import DatabaseDown, Refused

logger = logging.getLogger(__name__)


class RefusalPages(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refused):
            return _page(error, request)
        if isinstance(error, OperationalError | InterfaceError):
            logger.warning("A page failed, as the database cannot be used: %s", error)
            # Without the request, the page does not look the player up.
            return _page(DatabaseDown(), None)
        return None


def _page(refusal: Refused, request: HttpRequest | None) -> HttpResponse:
    body = render_to_string("refused.html", {"refusal": refusal}, request)
    return HttpResponse(body, status=refusal.status, headers=refusal.headers)
