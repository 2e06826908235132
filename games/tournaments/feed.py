"""The feed of a tournament: its state, the leaders of its round, and each player's own row."""

from collections import defaultdict
from collections.abc import Collection

from games.accounts.models import User
from games.accounts.sockets import AccountSocket
from games.core.db.queries import in_database
from games.core.errors import NotFound
from games.core.realtime.coalescing import Coalesced
from games.core.realtime.feeds import Edition, Message, Reader, message_of
from games.core.realtime.hub import hub
from games.core.realtime.sockets import Close
from games.tournaments import access
from games.tournaments.club_events import club_topic
from games.tournaments.describing import best_first, club_link, state_of, totals_of
from games.tournaments.models import Tournament
from games.tournaments.round_tables import field_of, patience
from games.tournaments.schemas import Me

TOTALS, LEADERS = 50, 20


def edition_of(tournament_id: str) -> Edition:
    tournament = access.find(tournament_id)
    # Before the status is read again, so that a countdown cannot end unseen in between.
    starting = tournament.current if tournament.status == "countdown" else None
    entrants = {each.player_id: each for each in best_first(tournament)}
    totals = totals_of(tournament, list(entrants.values()))
    shared = [message_of("tournament", state_of(tournament, totals[:TOTALS]))]
    own: defaultdict[int, Me] = defaultdict(Me)
    for player_id, total in zip(entrants, totals, strict=True):
        own[player_id] = Me(joined=not total.left, standing=total)
    for player_id in tournament.entrants.filter(removed=True).values_list("player", flat=True):
        own[player_id].removed = True
    if tournament.current is not None:
        field = field_of(tournament, tournament.current, entrants)
        shared.append(message_of("round", field.table(LEADERS)))
        for player_id, me in own.items():
            me.game, me.result = field.games.get(player_id), field.rows.get(player_id)
    for player_id in tournament.organisers.values_list("pk", flat=True):
        own[player_id].organiser = True
    if tournament.club is not None:
        for player_id in tournament.club.organisers().values_list("player", flat=True):
            own[player_id].club_link = club_link(tournament)

    def messages(readers: Collection[Reader]) -> dict[Reader, Message]:
        return {each: message_of("me", own[each]) for each in readers if each is not None}

    changes_at = starting.opens_at if starting else None
    return Edition(shared, messages, lasts=patience(len(entrants)), changes_at=changes_at)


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
