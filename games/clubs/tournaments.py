"""What a change to a club does to its tournaments. Call these with the club and them locked."""

from games.accounts.models import User
from games.clubs.models import Club
from games.core.realtime.hub import hub
from games.tournaments import members, running, timetable
from games.tournaments.members import leave
from games.tournaments.models import Round, club_topic


def club_left(club: Club, player: User) -> None:
    entries = player.entries.filter(tournament__club=club, tournament__finished_at=None)
    for tournament_id in entries.values_list("tournament", flat=True):
        leave(tournament_id, player)
    club_role_lost(club, player)
    hub.publish_on_commit(club_topic(club.pk), player.pk)


def club_role_lost(club: Club, player: User) -> None:
    for tournament in player.organised.filter(club=club):
        members.drop_organiser(tournament, player)


def club_orphaned(club: Club) -> None:
    for tournament in club.tournaments.filter(finished_at=None):
        members.carry_on_if_orphaned(tournament)


def club_changed(club: Club) -> None:
    """Its tournaments' pages show its name, its link and who organises it."""
    for tournament in club.tournaments.filter(finished_at=None):
        tournament.announce()


def club_unlisted(club: Club) -> None:
    for round in Round.objects.filter(tournament__club=club):
        round.games.filter(private=False).update(private=True)
    hub.publish_on_commit(club_topic(club.pk))


def club_closed(club: Club) -> None:
    for tournament in club.tournaments.filter(weekly=True):
        timetable.stop_repeating(tournament)
    for tournament in club.tournaments.filter(finished_at=None):
        running.stop(tournament.pk, cancel=True)
