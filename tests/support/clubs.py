"""Clubs, and tournaments of theirs whose results are set straight in the database."""

from django.test import Client
from django.utils import timezone

from games.accounts.models import User
from games.clubs.models import Club
from games.play.practice import numbered_deal
from games.tournaments.models import TOURNAMENT, Tournament
from tests.support.accounts import force_sign_in


class Person(Client):
    """A signed-in browser."""

    def __init__(self, name=None, user=None):
        super().__init__()
        self.user = user or User.objects.create_user(name)
        force_sign_in(self, self.user)

    def send(self, route, method="post", **body):
        return getattr(self, method)(f"/api/v1{route}", body, content_type="application/json")

    def do(self, route, method="post", **body):
        answer = self.send(route, method, **body)
        assert answer.status_code in (200, 204), answer.content
        return answer.json() if answer.status_code == 200 else None

    def read(self, route, **query):
        answer = self.get(f"/api/v1{route}", query)
        assert answer.status_code == 200, answer.content
        return answer.json()

    def refusal(self, route, method="post", **body):
        answer = self.send(route, method, **body)
        return answer.status_code, answer.json()["detail"]

    def accept(self, club):
        return self.send(f"/club-invitations/{club.invitation}")


def club_of(organiser, *members, name="Thursday Circle", **options):
    club = Club.objects.get(pk=organiser.do("/clubs", name=name, **options)["id"])
    for member in members:
        assert member.accept(club).status_code == 200
    return club


def finished_tournament(club, points, name="An evening", **fields):
    """`points` is by user."""
    fields = {"finished_at": timezone.now(), "round_count": 1, "minutes": 5, **fields}
    tournament = Tournament.objects.create(club=club, name=name, grade="easy", **fields)
    now, deal = timezone.now(), numbered_deal(1)
    over = {"opens_at": now, "closes_at": now, "finished_at": now}
    tournament.current = round = tournament.rounds.create(number=1, deal=deal, **over)
    tournament.save()
    for player, scored in points.items():
        player.games.create(mode=TOURNAMENT, contest=round.key, deal=deal, private=True, **over)
        tournament.entrants.create(player=player, points=scored)
    return tournament
