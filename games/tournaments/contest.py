from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils.translation import gettext

from games.accounts.models import User
from games.accounts.sockets import AccountSocket
from games.contests.contest import give_games
from games.contests.rounds import RoundContest
from games.core.db.queries import in_database, lock_rows
from games.core.errors import NotFound
from games.core.realtime.coalescing import Coalesced
from games.core.realtime.feeds import Edition, Message, Source, message_of
from games.core.realtime.hub import hub
from games.core.realtime.sockets import Close
from games.core.text import words
from games.core.text.words import Text
from games.play.models import Game
from games.play.modes import Place
from games.play.state import CLOSE
from games.tournaments import access, audit, members, running, scoring
from games.tournaments.models import (
    TOURNAMENT,
    Entrant,
    Pace,
    Result,
    Round,
    Tournament,
    club_topic,
    moves_topic,
    round_key,
    tournament_id_in,
    tournament_topic,
)
from games.tournaments.standings import LEADERS, TOTALS, RoundStandings, Standings, patience


class Tournaments(RoundContest):
    """Its key is a round's: the tournament's id, a dash and a number. Its feed's is the id."""

    name = TOURNAMENT
    model = Round
    live_rounds = Q(tournament__pace=Pace.LIVE)
    leave_with = CLOSE

    def deal_title(self, origin: Mapping[str, Any]) -> str:
        facts = {"day": words.day(date.fromisoformat(origin["day"])), "number": origin["round"]}
        return gettext("Tournament of %(day)s, round %(number)s") % facts

    def public_page(self, game: Game) -> str:
        return f"/tournaments/{tournament_id_in(game.contest)}"

    def own_places(self, games: Sequence[Game]) -> dict[str, Place]:
        return _places(Result.objects.filter(game__in=games))

    def places(self, games: Sequence[Game]) -> dict[str, Place]:
        """A place would tell an outsider how large a private club is."""
        public = Tournament.objects.seen_by(None).filter(pk=OuterRef("round__tournament"))
        return _places(Result.objects.filter(Exists(public), game__in=games))

    def topic(self, key: str) -> str:
        return tournament_topic(tournament_id_in(key))

    async def source_for(self, socket: AccountSocket, key: str) -> Source:
        await _admit(socket, key)
        return Source(self.feed, key, tournament_topic(key), 0.5, moves_topic(key))

    def feed(self, key: str) -> Edition:
        """Read its state, the leaders of its round, and each player's own row."""
        standings = Standings(access.visit(key, None))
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

    def score(self, round: Round) -> None:
        running.move_on(round)

    def is_over(self, key: str) -> bool:
        round = Round.with_key(key)
        return round is not None and round.finished_at is not None

    def audit(self, game: Game) -> Iterable[str]:
        return audit.differences(game)

    def lock(self, player_ids: Collection[int]) -> None:
        """Lock those that the players are in or organise, and those of their clubs."""
        entered = Entrant.objects.filter(player__in=player_ids).values("tournament")
        organised = Tournament.objects.filter(organisers__in=player_ids)
        of_clubs = Tournament.objects.filter(club__memberships__player__in=player_ids)
        theirs = Q(pk__in=entered) | Q(pk__in=organised) | Q(pk__in=of_clubs)
        lock_rows(Tournament.objects.filter(theirs))

    def export(self, player: User) -> dict[str, Any]:
        entries = player.entries.order_by("joined_at").values(
            *("tournament", "joined_at", "left", "removed", "round_points", "points"),
            name=F("tournament__name"),
            struck_rounds=F("struck"),
        )
        organised = player.organised.order_by("created_at").values("id", "name", "created_at")
        return {
            "tournaments": [
                {"id": entry.pop("tournament"), **entry} for entry in map(dict, entries)
            ],
            "tournaments_organised": list(organised),
        }

    def hand_over(self, guest: User, account: User) -> list[Text]:
        """If both have games in one, the guest's stay behind, so that nobody picks the best."""
        for entry in guest.entries.select_related("tournament__current"):
            tournament = entry.tournament
            own = tournament.entrants.filter(player=account).first()
            if tournament.games_of(account.pk).exists() or (own and (own.removed or entry.removed)):
                continue
            if own is not None:
                own.delete()
            tournament.entrants.filter(player=guest).update(player=account)
            give_games(tournament.games_of(guest.pk), account)
            tournament.note_change()
        return []

    def recount(self, player_id: int) -> None:
        """Any save of an account comes here, so only rounds in which it matters are scored."""
        entries = Entrant.objects.filter(player=player_id)
        for entrant in entries.select_related("tournament__current", "player"):
            tournament = entrant.tournament
            if changed := _changed_rounds(tournament, entrant):
                scoring.recount(tournament, tournament.rounds.filter(number__in=changed))
            elif tournament.finished_at is None:
                tournament.announce()
        banned = User.objects.filter(pk=player_id, is_active=False)
        for tournament in Tournament.objects.filter(organisers__in=banned, finished_at=None):
            members.carry_on_if_orphaned(tournament)

    def erase(self, player: User) -> None:
        """An entry that has scored in a finished tournament stays as it is."""
        entries = player.entries.filter(Q(tournament__finished_at=None) | Q(points=0), left=False)
        for tournament_id in entries.values_list("tournament", flat=True):
            members.leave(tournament_id, player)
        for tournament in player.organised.all():
            members.drop_organiser(tournament, player)


async def _admit(socket: AccountSocket, tournament_id: str) -> None:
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


def _places(results: QuerySet[Result]) -> dict[str, Place]:
    rows: Iterable[Any] = results.values_list("game", "rank", "of", "joint", "decided_by")
    return {
        game_id: Place(rank=rank, of=of, joint=joint, decided_by=decided_by or None, final=True)
        for game_id, rank, of, joint, decided_by in rows
    }


def _changed_rounds(tournament: Tournament, entrant: Entrant) -> list[int]:
    games = {game.contest: game for game in tournament.games_of(entrant.player_id)}
    return [
        number
        for number, points in enumerate(entrant.round_points, 1)
        if (game := games.get(round_key(tournament.pk, number)))
        and scoring.counts(tournament, number, game, entrant) == (points is None)
    ]
