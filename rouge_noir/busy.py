"""The answer to a request that finds its lane full. It is made on the event loop, with no query."""

import random
from functools import cache

from django.http import HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext

from games.core import languages, metrics
from games.core.asgi_types import Scope

HEADER = "X-Busy"
"""Says that the request was never begun, so that even a POST can be sent again."""

# Spread out, so that a crowd does not come back all at once.
_RETRY_SECONDS = (2, 6)


def busy_response(scope: Scope) -> HttpResponse:
    asked = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    language, wait = languages.asked_for(asked), str(random.randint(*_RETRY_SECONDS))
    headers = {HEADER: "1", "Retry-After": wait, "Cache-Control": "no-store"}
    metrics.RESPONSES.labels(503).inc()
    if scope["path"].startswith("/api/"):
        with translation.override(language):
            detail = gettext("The site is busy just now. Try again in a moment.")
        return JsonResponse({"detail": detail}, status=503, headers=headers | {"X-For-Player": "1"})
    # A refresh is always a GET, which would lose a form.
    reloads = scope["method"] == "GET"
    if reloads:
        headers["Refresh"] = wait
    return HttpResponse(_page(language, reloads), status=503, headers=headers)


@cache
def _page(language: str, reloads: bool) -> str:
    with translation.override(language):
        return render_to_string("busy.html", {"reloads": reloads})
