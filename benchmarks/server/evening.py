"""A site with a past: a month of dailies, today's table half full, a club and its tournament."""

import random
import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from benchmarks.server.players import sign_in_all
from games.accounts.models import User
from games.clubs.models import Club, Membership
from games.daily import scoring
from games.daily.days import start_of
from games.daily.models import DAILY, Attempt, Standing
from games.daily.scoring import TallyKey, move_standings
from games.play.models import Game
from games.tournaments.models import Tournament
from tests.support.computers import set_results
from tests.support.dailies import hold_challenge

DAYS = 30
CLUB_SIZE = 50


def _rank(users):
    """As `scoring.recount` would, but for all at once."""
    rows = [
        Standing(period=key, player=user, **figures._asdict())
        for user in users
        for (_, key), figures in scoring.earned([user.pk]).items()
    ]
    Standing.objects.bulk_create(rows)
    move_standings([], [TallyKey(row.period, row.score, row.moves) for row in rows])


class Evening:
    def __init__(self, site):
        self.site, self._chance = site, random.Random(1)
        with site.database(), transaction.atomic():
            self.past = [hold_challenge(ago, sealed=True) for ago in range(2, 2 + DAYS)]
            self.today = hold_challenge()
            for challenge in (*self.past, self.today):
                set_results(challenge.deal, 5, 20, 40, 60, 104)
        self.line = self.today.deal.solution.split()

    def accounts(self, count, *, days=0, posted=False, club_size=CLUB_SIZE):
        """Session keys of players who have played so many past `days`. All are in clubs."""
        with self.site.database(), transaction.atomic():
            users = User.objects.bulk_create(
                User(username=secrets.token_hex(8)) for _ in range(count)
            )
            for challenge in self.past[:days] + [self.today] * posted:
                self._post(challenge, users)
            if days or posted:
                _rank(users)
            for start in range(0, count, club_size):
                self._club_of(users[start : start + club_size])
            return sign_in_all(users)

    def _post(self, challenge, users):
        began = start_of(challenge.day)
        games = Game.objects.bulk_create(
            Game(
                player=user,
                deal=challenge.deal,
                mode=DAILY,
                contest=challenge.key,
                page=f"{challenge.get_absolute_url()}/play",
                ranked=True,
                status="resigned",
                **dict.fromkeys(("created_at", "opens_at", "started_at", "finished_at"), began),
                cards_home=min(104, self._chance.randrange(130)),
                score_moves=self._chance.randrange(120, 270),
                score_ms=self._chance.randrange(3_600_000),
            )
            for user in users
        )
        Attempt.objects.bulk_create(
            Attempt(challenge=challenge, player=game.player, game=game) for game in games
        )

    def _club_of(self, users):
        club = Club.objects.create(name="Thursday Circle")
        Membership.objects.bulk_create(Membership(club=club, player=user) for user in users)
        self.tournament = Tournament.objects.create(
            club=club,
            name="Next week",
            grade="easy",
            round_count=2,
            minutes=5,
            next_round_at=timezone.now() + timedelta(7),
        )
