"""The HTTP API. Every error is `{"detail": "a sentence"}`."""

import logging

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from games.accounts.auth import SIGNED_IN
from games.coach.api import router as coach_router
from games.coach.records_api import router as records_router
from games.core.errors import OUTAGES, DatabaseDown, Refused
from games.daily.api import router as daily_router
from games.engine import BadNotation, IllegalMove
from games.play.api import router as games_router
from games.players.api import router as players_router
from games.races.api import router as races_router
from games.races.practice_api import router as practice_router

logger = logging.getLogger(__name__)

api = NinjaAPI(
    title="Rouge et Noir",
    version="1",
    description="Send `Authorization: Bearer TOKEN`. Moves are made on the game socket.",
    urls_namespace="api",
    auth=SIGNED_IN,
)
api.add_router("", games_router)
api.add_router("", players_router)
api.add_router("", daily_router)
api.add_router("", coach_router)
api.add_router("", records_router)
api.add_router("", races_router)
api.add_router("", practice_router)


def _explain(error: Exception) -> Refused:
    match error:
        case Refused():
            return error
        case BadNotation() | IllegalMove():
            return Refused(str(error), status=422)
        case ValidationError():
            first = error.errors[0]
            field = ".".join(str(part) for part in first["loc"][1:] if part != "payload")
            return Refused(f"{field or 'The body'}: {first['msg']}.", status=422)
        case AuthenticationError():
            return Refused("Sign in, or send a valid API token.", status=401)
        case HttpError(__cause__=RequestDataTooBig()) | RequestDataTooBig():
            limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
            return Refused(f"A request can be at most {limit:,} bytes.", status=413)
        case HttpError():
            return Refused(str(error), status=error.status_code)
        case Http404():
            return Refused("There is nothing at this address.", status=404)
    logger.warning("A request failed, as the database cannot be used: %s", error)
    return DatabaseDown()


def _answer(request: HttpRequest, error: Exception | type[Exception]) -> HttpResponse:
    assert isinstance(error, Exception)
    refusal = _explain(error)
    return JsonResponse({"detail": str(refusal)}, status=refusal.status, headers=refusal.headers)


for kind in (
    *(Refused, BadNotation, IllegalMove, ValidationError, HttpError, RequestDataTooBig, Http404),
    *OUTAGES,
):
    api.add_exception_handler(kind, _answer)
