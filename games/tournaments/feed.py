"""The feed of a tournament: its state, the leaders of its round, and each player's own row."""

from typing import Any

from django.utils import timezone

from games.accounts.models import User
from games.accounts.sockets import AccountSocket
from games.core.database import in_database
from games.core.errors import NotFound
from games.core.hub import hub
from games.core.personal_feeds import Edition, PersonalFeeds
from games.core.repeat import Coalesced
from games.core.sockets import Close
from games.tournaments import access
from games.tournaments.describing import best_first, state_of, totals_of
from games.tournaments.members import club_topic
from games.tournaments.models import Tournament, moves_topic, tournament_topic
from games.tournaments.round_tables import field_of, patience
from games.tournaments.schemas import Me

TOTALS, LEADERS = 50, 20
_PAUSE = 0.5


def edition_of(tournament_id: str) -> Edition:
    tournament = access.find(tournament_id)
    # Before the status is read, so that a countdown cannot end unseen in between.
    left = (
        (tournament.in_play.opens_at - timezone.now()).total_seconds() if tournament.in_play else 0
    )
    entrants = {each.player_id: each for each in best_first(tournament)}
    totals = totals_of(tournament, list(entrants.values()))
    shared = [_message("tournament", state_of(tournament, totals[:TOTALS]))]
    own = {
        player_id: Me(joined=not total.left, standing=total)
        for player_id, total in zip(entrants, totals, strict=True)
    }
    for player_id in tournament.entrants.filter(removed=True).values_list("player", flat=True):
        own[player_id] = Me(removed=True)
    if tournament.current is not None:
        field = field_of(tournament, tournament.current, entrants)
        shared.append(_message("round", field.table(LEADERS)))
        for player_id, me in own.items():
            me.game, me.result = field.games.get(player_id), field.rows.get(player_id)
    for player_id in tournament.organisers.values_list("pk", flat=True):
        own.setdefault(player_id, Me()).organiser = True
    return Edition(
        shared,
        {player_id: _message("me", me) for player_id, me in own.items()},
        others=_message("me", Me()),
        patience=patience(len(entrants)),
        stale_in=left if left > 0 else None,
    )


def _message(kind: str, facts: Any) -> dict[str, Any]:
    return {"type": kind, **facts.model_dump(mode="json")}


feeds = PersonalFeeds(tournament_topic, moves_topic, edition_of, _PAUSE)


async def admit(socket: AccountSocket, tournament_id: str) -> None:
    """A socket is closed if its holder leaves a private club, or the club becomes private."""
    tournament = await in_database(_visible, tournament_id, socket.user_id)
    if tournament.club_id is None:
        return

    async def close_if_hidden() -> None:
        try:
            await in_database(_visible, tournament_id, socket.user_id)
        except NotFound as refusal:
            await socket.refuse("forbidden", refusal.reason)
            await socket.close(Close.NOT_FOUND)

    def hear(player_id: int | None) -> None:
        if player_id in (None, socket.user_id):
            check()

    check, topic = Coalesced(close_if_hidden), club_topic(tournament.club_id)
    hub.subscribe(topic, hear)
    socket.on_close(lambda: hub.unsubscribe(topic, hear))


def _visible(tournament_id: str, user_id: int | None) -> Tournament:
    return access.visible(tournament_id, User(pk=user_id) if user_id else None)
