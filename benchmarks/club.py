"""A large club beside a small one: `python -m benchmarks.club`. See docs/performance.md."""

import argparse
import random
import secrets
import statistics
import time

from django.db import transaction
from django.utils import timezone

from benchmarks.server.stacks import STACKS, running_site
from games.accounts.models import User, account_for
from games.clubs.models import Club, Membership
from games.play.models import Game
from games.play.practice import numbered_deal
from games.tournaments.models import MOST_ROUNDS, Entrant, Tournament
from tests.support.races import post

EVENINGS = 30
chance = random.Random(1)


def finished_games(players, mode, key):
    now, deal = timezone.now(), numbered_deal(1)
    fixed = {"status": "resigned", "opens_at": now, "finished_at": now, "moves": 1, "ranked": True}
    return [
        Game(
            player=player,
            mode=mode,
            contest=key,
            deal=deal,
            cards_home=chance.randrange(105),
            score_ms=chance.randrange(300_000),
            **fixed,
        )
        for player in players
    ]


def fill(club, size):
    """A season of evenings that all have played. The last has every round, and its id is given."""
    now = timezone.now()
    members = User.objects.bulk_create(User(username=secrets.token_hex(8)) for _ in range(size))
    Membership.objects.bulk_create(Membership(club=club, player=each) for each in members[1:])
    for _ in range(EVENINGS):
        event = Tournament.objects.create(
            club=club, name="Evening", round_count=MOST_ROUNDS, minutes=5, finished_at=now
        )
        Entrant.objects.bulk_create(
            Entrant(tournament=event, player=each, points=chance.randrange(1, size))
            for each in members
        )
    times = {"opens_at": now, "closes_at": now, "finished_at": now}
    for number in range(1, MOST_ROUNDS + 1):
        event.current = event.rounds.create(number=number, deal=numbered_deal(1), **times)
        Game.objects.bulk_create(finished_games(members, "tournament", event.current.key))
    event.save()
    return event.pk, members[-1].username


def milliseconds(work):
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def median_of(work):
    return statistics.median(milliseconds(work) for _ in range(9))


def measure(site, size, races):
    host, visitor = site.person(), site.visitor()
    club = post(host, "/clubs", name="Circle", listed=True)["id"]
    with site.database(), transaction.atomic():
        event, name = fill(Club.objects.get(pk=club), size)
        for number in range(races):
            players = [host.user, account_for(1 + number % 5)]
            Game.objects.bulk_create(finished_games(players, "race", secrets.token_hex(7)))

    def organise(verb):
        return milliseconds(lambda: post(host, f"/tournaments/{event}/{verb}", player=name))

    def read(path):
        return lambda: visitor.get(path).raise_for_status()

    organise("remove")  # this scores it for the first time
    removals = [(organise("readmit"), organise("remove"))[1] for _ in range(3)]
    page, levels = read(f"/clubs/{club}"), read(f"/api/v1/players/{host.name}")
    page()
    organise("readmit")
    print(
        f"  {size:,} players: removing one {statistics.median(removals):.0f} ms; the club's page "
        f"{milliseconds(page):.0f} ms after a change, then {median_of(page):.0f} ms; "
        f"a profile with {races:,} races {median_of(levels):.0f} ms"
    )


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.club")
    parser.add_argument("--on", nargs="+", choices=STACKS, default=list(STACKS))
    for stack in parser.parse_args().on:
        print(STACKS[stack])
        with running_site(stack) as site:
            measure(site, 15, 10)
            measure(site, 1000, 3000)


if __name__ == "__main__":
    main()
