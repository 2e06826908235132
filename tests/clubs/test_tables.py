"""A club's table for the daily, its seasons, and what the front page says."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.clubs import seasons
from games.contests.contest import set_held
from games.daily.days import Period, today
from games.play.models import Game
from games.tournaments.models import Tournament
from tests.support.clubs import Person, club_of, finished_tournament
from tests.support.dailies import hold_challenge, post_result
from tests.support.deals import stock_deal
from tests.support.play import seal


def season(reader, club, **query):
    rows = reader.read(f"/clubs/{club.pk}/season", **query)["entries"]
    return [
        tuple(row[key] for key in ("rank", "player", "points", "played", "wins")) for row in rows
    ]


def test_the_daily_table_is_the_peoples_narrowed_to_members(ann, bob, zoe):
    outsider, program, suspect, idle = map(Person, ("Out", "Robot", "Fast", "Idle"))
    club, challenge = club_of(ann, bob, zoe, program, suspect, idle), hold_challenge()
    for each, cards, pace in ((outsider, 9, 900), (ann, 3, 1000), (bob, 3, 1000), (zoe, 3, 2000)):
        post_result(challenge, each.user, cards, pace_ms=pace)
    post_result(challenge, program.user, 5, by_program=True)
    set_held(post_result(challenge, suspect.user, 5).game, True)
    route = f"/clubs/{club.pk}/leaderboard"

    for kind, ranks in (("day", [1, 1, 3]), ("week", [1, 1, 1]), ("month", [1, 1, 1])):
        period = Period.around(today(), kind).key
        first, *members = ann.read("/daily/leaderboard", period=period, players="people")["entries"]
        assert first["player"] == "Out"
        assert ann.read(route, period=period)["entries"] == [
            row | {"rank": rank} for row, rank in zip(members, ranks, strict=True)
        ]

    page = zoe.read(route, limit=1, offset=1)
    assert (page["total"], page["entries"][0]["rank"], page["me"]["rank"]) == (3, 1, 3)
    assert page["me"]["game"] is None
    seal(challenge.deal)
    assert zoe.read(route)["me"]["game"] == zoe.user.games.get().pk


def test_a_season_adds_up_finished_tournaments_and_shares_ties(ann, bob, zoe, club):
    zoe.accept(club)
    finished_tournament(club, {ann.user: 3, bob.user: 1.5, zoe.user: 1.5})
    finished_tournament(club, {ann.user: 0.5, bob.user: 2, zoe.user: 0})
    finished_tournament(club, {zoe.user: 9}, cancelled=True)
    finished_tournament(club, {zoe.user: 9}, finished_at=None)
    finished_tournament(club_of(zoe), {zoe.user: 9})

    assert season(ann, club) == [
        (1, "Ann", 3.5, 2, 1),
        (1, "Bob", 3.5, 2, 1),
        (3, "Zoë O'Neill", 1.5, 1, 0),
    ]
    page = zoe.read(f"/clubs/{club.pk}/season", limit=1, offset=1)
    assert (page["tournaments"], page["total"], page["me"]["rank"]) == (2, 3, 3)
    assert [(row["rank"], row["player"]) for row in page["entries"]] == [(1, "Bob")]


def test_a_new_season_leaves_the_old_one_readable(ann, bob, club, monkeypatch):
    route = f"/clubs/{club.pk}/season"
    finished_tournament(club, {ann.user: 2, bob.user: 1})
    under_way = finished_tournament(club, {bob.user: 4}, finished_at=None)

    assert ann.do(route)["season"] == 2
    assert ann.refusal(route)[0] == 409, "a second press skips no season"
    Tournament.objects.filter(pk=under_way.pk).update(finished_at=timezone.now())

    assert season(bob, club) == [(1, "Bob", 4, 1, 1)]
    assert season(bob, club, number=1) == [(1, "Ann", 2, 1, 1), (2, "Bob", 1, 1, 0)]
    pages = [bob.get(f"/clubs/{club.pk}/seasons/{number}") for number in (1, 2, 0, 3, 10**30)]
    assert [page.status_code for page in pages] == [200, 200, 404, 404, 404]
    monkeypatch.setattr(seasons, "SEASONS", 2)
    assert ann.refusal(route) == (409, "A club can have 2 seasons.")


def test_the_front_page_shows_what_waits_until_it_is_played(ann, bob, zoe, club, tomorrow):
    def waiting(reader):
        return re.findall(r'href="/tournaments/\w+" translate="no">(\w+)', reader.get("/").text)

    assert "front-clubs" not in zoe.get("/").text
    stock_deal()
    ann.do("/tournaments", name="Later", club=club.pk, starts_at=tomorrow)
    now = ann.do("/tournaments", name="Now", club=club.pk, pace="open")["id"]
    ann.do(f"/tournaments/{now}/start-round")
    assert waiting(bob) == ["Now", "Later"], "a member need not have joined"
    assert waiting(zoe) == []

    game = bob.do(f"/tournaments/{now}/begin")["game"]
    assert waiting(bob) == ["Now", "Later"]
    Game.objects.filter(pk=game).update(finished_at=timezone.now())
    assert waiting(bob) == ["Later"]
    assert "Now" in bob.get("/clubs").text


def test_more_clubs_and_tournaments_cost_no_more_queries(ann, bob, club, settings):
    settings.RATE_LIMITS = False

    def add(club):
        finished_tournament(club, {ann.user: 1, bob.user: 2})
        stock_deal()
        made = ann.do("/tournaments", name="Now", club=club.pk, pace="open")["id"]
        ann.do(f"/tournaments/{made}/start-round")

    def queries():
        with CaptureQueriesContext(connection) as asked:
            for path in ("/", "/clubs", f"/clubs/{club.pk}", f"/clubs/{club.pk}/members"):
                assert bob.get(path).status_code == 200
        return len(asked)

    hold_challenge()
    add(club)
    queries()
    few = queries()
    for number in range(3):
        Person(f"Member {number}").accept(club)
        add(club)
        add(club_of(ann, bob))
    assert queries() > few, "the season is added up once after a change"
    assert queries() == few
