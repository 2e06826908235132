"""The HTTP API. Every error is `{"detail": "a sentence"}`."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy
from ninja.errors import AuthenticationError, HttpError, ValidationError

from games.accounts.api import account_router
from games.accounts.api import router as guests_router
from games.accounts.auth import SIGNED_IN
from games.clubs.api import router as clubs_router
from games.coach.api import router as coach_router
from games.core.errors import OUTAGES, DatabaseDown, Refused
from games.core.http.addresses import client_address
from games.core.http.schemas import Counted
from games.core.http.throttle import throttle
from games.core.text.words import filled, number
from games.daily.api import router as daily_router
from games.engine import BadNotation, IllegalMove
from games.play.api import router as games_router
from games.players.api import router as players_router
from games.puzzles.api import router as puzzles_router
from games.races.api import ghosts_router
from games.races.api import router as races_router
from games.replays.api import records_router
from games.replays.api import router as replays_router
from games.tournaments.api import router as tournaments_router
from rouge_noir.api_docs import DocumentedAPI, folded_reference

logger = logging.getLogger(__name__)

LARGE_BODY_BYTES = 4096
LARGE_BODIES_PER_HOUR = 60

_EXPLAINED: tuple[type[Exception], ...] = (
    *(Refused, BadNotation, IllegalMove, ValidationError, HttpError, Http404),
    *(RequestDataTooBig, TooManyFieldsSent, *OUTAGES),
)
# The others speak of fields, tokens and bytes, so the pages use their own words for them.
_FOR_PLAYERS = (Refused, BadNotation, IllegalMove, *OUTAGES)
# Pydantic's names for the argument, and for the branches of a union.
_NOT_FIELDS = ("payload", "constrained-str", "int")


def _count_large_body(request: HttpRequest) -> None:
    """For routes with no throttle of their own. A small body costs less to parse than to count."""
    if len(request.body) > LARGE_BODY_BYTES:
        limit = LARGE_BODIES_PER_HOUR
        message = filled(
            ngettext_lazy(
                "An address can send %(count)s body of over %(size)s bytes an hour.",
                "An address can send %(count)s bodies of over %(size)s bytes an hour.",
                "count",
            ),
            count=limit,
            size=number(LARGE_BODY_BYTES),
        )
        throttle(f"bodies:{client_address(request)}", limit=limit, seconds=3600, message=message)


def _with_throttle_errors(run: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Ninja gives its error handlers what a route raises, but not what a throttle raises."""

    @wraps(run)
    def answer(request: HttpRequest, **path: Any) -> HttpResponse:
        try:
            return run(request, **path)
        except _EXPLAINED as error:
            return _answer(request, error)

    return answer


api = DocumentedAPI(
    title=settings.SITE_NAME,
    version="1",
    description="Send `Authorization: Bearer TOKEN`. Moves are made on the game socket.\n\n"
    + folded_reference(),
    urls_namespace="api",
    auth=SIGNED_IN,
    throttle=Counted(_count_large_body),
)
api.add_decorator(_with_throttle_errors, mode="view")
api.add_router("", games_router)
api.add_router("", players_router)
api.add_router("", guests_router)
api.add_router("", account_router)
api.add_router("", daily_router)
api.add_router("", coach_router)
api.add_router("", records_router)
api.add_router("", races_router)
api.add_router("", ghosts_router)
api.add_router("", tournaments_router)
api.add_router("", replays_router)
api.add_router("", clubs_router)
api.add_router("", puzzles_router)


def _explain(error: Exception) -> Refused:
    match error:
        case Refused():
            return error
        case BadNotation() | IllegalMove():
            return Refused(str(error), status=422)
        case (
            Http404()
            | ValidationError(errors=[{"type": "string_too_long", "loc": ["path", *_]}, *_])
        ):
            return Refused(_("There is nothing at this address."), status=404)
        case ValidationError():
            first = error.errors[0]
            field = ".".join(str(part) for part in first["loc"][1:] if part not in _NOT_FIELDS)
            # Pydantic has only English, and these faults are a program's, not a player's.
            return Refused(f"{field or 'The body'}: {first['msg']}.", status=422)
        case AuthenticationError():
            return Refused(_("Sign in, or send a valid API token."), status=401)
        case HttpError(__cause__=RequestDataTooBig()) | RequestDataTooBig():
            limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
            too_big = _("A request can be at most %(limit)s bytes.")
            return Refused(filled(too_big, limit=number(limit)), status=413)
        case HttpError():
            return Refused(str(error), status=error.status_code)
        case TooManyFieldsSent():
            limit = settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
            too_many = _("A query can have at most %(limit)s fields.")
            return Refused(filled(too_many, limit=number(limit)), status=422)
    logger.warning("A request failed, as the database cannot be used: %s", error)
    return DatabaseDown()


def _answer(request: HttpRequest, error: Exception | type[Exception]) -> HttpResponse:
    assert isinstance(error, Exception)
    refusal = _explain(error)
    headers = refusal.headers | ({"X-For-Player": "1"} if isinstance(error, _FOR_PLAYERS) else {})
    return JsonResponse({"detail": str(refusal)}, status=refusal.status, headers=headers)


for kind in _EXPLAINED:
    api.add_exception_handler(kind, _answer)
