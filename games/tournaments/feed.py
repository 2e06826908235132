"""The feed of a tournament: its state, the leaders of its round, and each player's own row."""

from games.accounts.models import User
from games.accounts.sockets import AccountSocket
from games.core.db.queries import in_database
from games.core.errors import NotFound
from games.core.realtime.coalescing import Coalesced
from games.core.realtime.feeds import Edition, Message, message_of
from games.core.realtime.hub import hub
from games.core.realtime.sockets import Close
from games.tournaments import access
from games.tournaments.models import club_topic
from games.tournaments.standings import RoundStandings, Standings, patience

TOTALS, LEADERS = 50, 20


def edition_of(tournament_id: str) -> Edition:
    standings = Standings(access.visit(tournament_id, None))
    tournament = standings.tournament
    # Before the status is read again, so that a countdown cannot end unseen in between.
    starting = tournament.current if tournament.status == "countdown" else None
    shared = [message_of("tournament", standings.state(TOTALS))]
    if round := tournament.current and RoundStandings(standings, tournament.current):
        shared.append(message_of("round", round.table(LEADERS)))
    games, rows = (round.games, round.rows) if round else ({}, {})
    club = tournament.club
    run_club = set(club.organisers().values_list("player", flat=True) if club else ())

    def own(player_id: int) -> Message:
        me = standings.me(player_id, games.get(player_id), player_id in run_club)
        me.result = rows.get(player_id)
        return message_of("me", me)

    return Edition(
        shared,
        lambda readers: {each: own(each) for each in readers if each is not None},
        lasts=patience(len(standings.listed)),
        changes_at=starting.opens_at if starting else None,
    )


async def admit(socket: AccountSocket, tournament_id: str) -> None:
    """A socket is closed if its holder leaves a private club, or the club becomes private."""
    viewer = User(pk=socket.user_id) if socket.user_id else None
    club_id = (await in_database(access.visible, tournament_id, viewer)).tournament.club_id
    if club_id is None:
        return

    async def close_if_hidden() -> None:
        try:
            await in_database(access.visible, tournament_id, viewer)
        except NotFound as refusal:
            await socket.refuse("forbidden", refusal.reason)
            await socket.close(Close.NOT_FOUND)

    def hear(player_id: int | None) -> None:
        if player_id in (None, socket.user_id):
            check()

    check, topic = Coalesced(close_if_hidden), club_topic(club_id)
    hub.subscribe(topic, hear)
    socket.on_close(lambda: hub.unsubscribe(topic, hear))
