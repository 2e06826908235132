"""The installable app: its manifest, and the service worker that keeps guest play offline."""

import hashlib
import json
import posixpath
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import path, resolve
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from games.accounts.sessions import SessionStore
from games.coach.course import COURSE
from games.core.text import languages

_LESSONS = ("/guide/lesson", *(f"/guide/lesson/{name}" for name in COURSE))
PAGES = ("/play", "/puzzles", "/guide", *_LESSONS, "/offline")

_STATIC = settings.FRONTEND_DIR / "static"
_RELATIVE_PATH = re.compile(r"""["'`(]([\w.][\w./-]*\.\w+)["'`)]""")
_TYPE_COMMENT = re.compile(r"/\*\*\s.*?\*/", re.DOTALL)
_ICONS = (
    ("img/app/icon-192.png", "192x192", "any"),
    ("img/app/icon-512.png", "512x512", "any"),
    ("img/app/icon-512.png", "512x512", "maskable"),
)


@require_safe
@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    translation.activate(_language_in_address(request))
    description = {
        "id": "/",
        "name": settings.SITE_NAME,
        "short_name": settings.SITE_NAME,
        "description": _("The two-deck patience. Plays offline, with no sign-up."),
        "lang": languages.tag(languages.active()),
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": "#16110f",
        "theme_color": "#16110f",
        "categories": ["games"],
        "icons": [
            {"src": static(name), "sizes": sizes, "type": "image/png", "purpose": purpose}
            for name, sizes, purpose in _ICONS
        ],
        "shortcuts": [
            {"name": _("Daily challenge"), "url": "/daily"},
            {"name": _("Puzzles"), "url": "/puzzles"},
            {"name": _("Learn"), "url": "/guide"},
        ],
    }
    return JsonResponse(description, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """This is served from the root, since a worker controls only the addresses below its own."""
    source = _worker_source(_language_in_address(request))
    return HttpResponse(source, content_type="text/javascript; charset=utf-8")


@require_safe
def offline_page(request: HttpRequest) -> HttpResponse:
    return render(request, "guest/offline.html")


def _language_in_address(request: HttpRequest) -> str:
    """A manifest is fetched without cookies, and a worker is replaced when its address changes."""
    named = request.GET.get("language", "").lower()
    return named if languages.is_offered(named) else languages.asked_for(request.headers)


@cache
def _worker_source(language: str) -> str:
    with translation.override(language):
        html = "".join(_as_a_visitor_sees(page) for page in PAGES)
    plan = {
        "cache": f"{settings.RELEASE}-{hashlib.sha256(html.encode()).hexdigest()[:8]}",
        "staticUrl": settings.STATIC_URL,
        "language": language,
        "pages": PAGES,
        "files": [static(name) for name in files_needed_by(html)],
    }
    worker = (_STATIC / "js/offline/worker.js").read_text(encoding="utf-8")
    return f"self.PLAN = {json.dumps(plan)};\n{worker}"


def _as_a_visitor_sees(page: str) -> str:
    request = HttpRequest()
    request.method, request.path, request.user = "GET", page, AnonymousUser()
    request.session = SessionStore()
    match = resolve(page)
    response: HttpResponse = match.func(request, **match.kwargs)
    return response.content.decode()


def files_needed_by(html: str) -> list[str]:
    """Lists the static files that `html` names, and all that they may load, at once or later."""
    found = sorted(set(re.findall(rf"{re.escape(str(settings.STATIC_URL))}([\w./-]+)", html)))
    for name in found:
        found += [other for other in dict.fromkeys(_loaded_by(name)) if other not in found]
    return found


def _loaded_by(name: str) -> Iterator[str]:
    if name.endswith((".js", ".css")) and (path := _in_english(name)).is_file():
        source = _TYPE_COMMENT.sub("", path.read_text(encoding="utf-8"))
        for relative in _RELATIVE_PATH.findall(source):
            other = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
            if _in_english(other).is_file():
                yield other


def _in_english(name: str) -> Path:
    return _STATIC / re.sub(r"^dist-[\w-]+", "dist", name)


urlpatterns = [
    path("manifest.webmanifest", manifest),
    path("service-worker.js", service_worker),
    path("offline", offline_page),
]
