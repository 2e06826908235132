"""`/healthz` and `/metrics`. Probes call a process by its IP address and over plain HTTP, so
these are answered before the checks of host name and scheme."""

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.utils.crypto import constant_time_compare
from django.utils.deprecation import MiddlewareMixin
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from games.core import metrics
from games.core.db.queries import fetch_all
from games.core.realtime.hub import hub
from games.core.realtime.sockets import open_sockets
from games.play import pool
from rouge_noir.hosting import upgrades

_UNCACHED = {"Cache-Control": "no-store"}


class Probes(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.path == "/healthz":
            return _health()
        if request.path == "/metrics" and _may_see_metrics(request):
            return _metrics()
        return None

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        metrics.RESPONSES.labels(response.status_code).inc()
        return response


def _health() -> HttpResponse:
    """Ready means that the database answers, and is this release's. Moves go on without Redis."""
    try:
        is_newer = upgrades.is_newer(set(fetch_all(upgrades.APPLIED)))
    except Error:
        return JsonResponse({"status": "database unavailable"}, status=503, headers=_UNCACHED)
    if is_newer:
        return JsonResponse({"status": "database is newer"}, status=503, headers=_UNCACHED)
    return JsonResponse({"status": "ok"}, headers=_UNCACHED)


def _may_see_metrics(request: HttpRequest) -> bool:
    given = request.headers.get("Authorization", "")
    token = settings.METRICS_TOKEN
    return bool(token) and constant_time_compare(given, f"Bearer {token}")


def _metrics() -> HttpResponse:
    metrics.SOCKETS.set(len(open_sockets))
    metrics.REDIS_DOWN.set(hub.redis_is_down)
    try:
        metrics.POOL.set(pool.secret_deals().count())
    except Error:
        metrics.POOL.set(float("nan"))
    return HttpResponse(generate_latest(), content_type=CONTENT_TYPE_LATEST, headers=_UNCACHED)
