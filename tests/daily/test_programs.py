"""The people's, the programs' and everyone's tables."""

import json
from importlib import import_module
from io import StringIO

import pytest
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.contests.audit import differences
from games.contests.contest import set_held
from games.daily.models import MovesTally, Standing, Tally
from games.daily.tables import read_entries
from games.play.models import Game
from games.players.export import export_pieces
from tests.support.dailies import hold_challenge, post_result

TABLES = ("people", "programs", "all")


@pytest.fixture
def results(clock, ann, bob, new_player):
    """Yesterday Ann won by hand. Today her program won, and so did a slower one."""
    yesterday, today = hold_challenge(1), hold_challenge(0)
    post_result(yesterday, ann.user, 104)
    post_result(today, ann.user, 104, by_program=True, pace_ms=10)
    post_result(today, new_player("robot").user, 104, by_program=True, pace_ms=20)
    return post_result(today, bob.user, 1).game


def rows(viewer, period="", **query):
    entries = viewer.table(period, **query)["entries"]
    return [(row["rank"], row["player"], row["kind"]) for row in entries]


def faults():
    return [fault for game in Game.objects.all() for fault in differences(game)]


def test_each_table_has_its_own_ranks_and_counts(results, bob):
    programs = [(1, "ann", "program"), (2, "robot", "program")]
    assert rows(bob, players="people") == [(1, "bob", "person")]
    assert rows(bob, players="programs") == programs
    assert rows(bob) == rows(bob, players="all") == [*programs, (3, "bob", "person")]
    people, programs, everyone = (bob.table(players=each) for each in TABLES)
    assert [each["total"] for each in (people, programs, everyone)] == [1, 2, 3]
    assert [each["histogram"][-1]["players"] for each in (people, programs, everyone)] == [0, 2, 2]
    assert (people["me"]["percentile"], programs["me"]) == (100, None)
    assert everyone["me"]["percentile"] == 33
    assert bob.get("/api/v1/daily/leaderboard?players=robots").status_code == 422
    assert faults() == []


def test_a_games_place_is_among_its_own_kind(results, ann, bob):
    for player, kind, of in ((ann, "program", 2), (bob, "person", 1)):
        attempt = player.get("/api/v1/daily").json()["attempt"]
        place = player.get(f"/api/v1/games/{attempt['game']}").json()["place"]
        assert (attempt["kind"], attempt["rank"], attempt["players"]) == (kind, 1, of)
        assert (place["rank"], place["of"]) == (1, of)


def test_an_account_that_plays_both_ways_has_a_row_and_a_streak_in_each(results, ann):
    mine = [ann.table("all", players=each)["me"] for each in TABLES]
    assert [(row["points"], row["kind"]) for row in mine] == [
        (154, "person"),
        (154, "program"),
        (308, "program"),
    ]
    streaks = [ann.get("/api/v1/daily", {"players": each}).json()["streak"] for each in TABLES]
    assert [streak["best"] for streak in streaks] == [1, 1, 2]
    assert ann.get("/api/v1/daily").json()["streak"] == streaks[-1]


def test_a_held_result_is_only_in_everyones_table_until_it_is_cleared(results, bob):
    set_held(results, True)
    assert [bob.table(period, players="people")["me"] for period in ("", "all")] == [None, None]
    assert [(row["rank"], row["held"]) for row in bob.table()["entries"]][-1] == (3, True)
    today = bob.get("/api/v1/daily?players=people").json()
    assert (today["attempt"]["held"], today["attempt"]["rank"]) == (True, None)
    assert today["streak"]["days_played"] == 0
    assert faults() == []

    set_held(results, False)
    assert rows(bob, players="people") == [(1, "bob", "person")]
    assert not bob.table("all")["me"]["held"]
    assert faults() == []


def test_pages_show_people_unless_asked(results, ann):
    def listed(path):
        return [row["player"] for row in ann.get(path).context["board"]["entries"]]

    assert listed("/daily") == ["bob"]
    assert listed("/daily?players=programs") == ["ann", "robot"]
    page = ann.get("/daily?players=programs").text
    assert "?players=programs&amp;period=all" in page
    assert "?players=programs&amp;period=2026-03-03" in page
    assert ann.get("/daily?players=robots").status_code == 404
    assert "A program played this game" in ann.get("/daily").text
    assert ">Program<" in ann.get("/daily/calendar").text


@pytest.mark.parametrize("table", ["2026-03-04:people", "all:programs"])
@pytest.mark.parametrize("model", [Standing, Tally])
def test_audit_and_recount_cover_every_table(transactional_db, results, model, table):
    model.objects.filter(period=table).delete()
    assert any(table in fault for fault in faults())
    call_command("recount", stdout=StringIO())
    assert faults() == []


def test_earlier_results_become_peoples(clock, ann, bob):
    for player in (bob, ann):
        post_result(hold_challenge(), player.user, 5)
    for model in (Standing, Tally, MovesTally):
        model.objects.filter(period__endswith=":people").delete()
    migration = import_module("games.daily.migrations.0006_fill_peoples_tables").Migration
    with connection.cursor() as cursor:
        for operation in migration.operations:
            cursor.execute(operation.sql)
    assert rows(ann, players="people") == [(1, "bob", "person"), (1, "ann", "person")]
    assert faults() == []


def test_each_table_has_its_own_live_feed(new_site):
    site = new_site()
    with site.database():
        hold_challenge()
    visitor, program, person = site.visitor(), site.player("robot"), site.person("ann")
    paths = {
        "/ws/v1/leaderboards/all?players=people": ["ann"],
        "/ws/v1/standings/daily/all?players=programs": ["robot"],
        "/ws/v1/leaderboards/all": ["robot", "ann"],
    }
    watchers = {path: visitor.socket(path) for path in paths}
    for player in (program, person):
        player.game_socket(player.post("/api/v1/daily/attempt").json()["id"]).act("resign")
    for path, names in paths.items():
        table = watchers[path].until(lambda news, due=names: news.get("total") == len(due))
        assert [row["player"] for row in table["entries"]] == names
    assert visitor.socket("/ws/v1/leaderboards/all?players=robots").close_code() == 4404


def test_a_profile_keeps_the_two_kinds_apart(results, bob):
    people, programs, everyone = (
        bob.get("/api/v1/players/ann", {"players": each}).json() for each in TABLES
    )
    for profile, kind, unaided in ((people, "person", 1), (programs, "program", 0)):
        assert [game["kind"] for game in profile["best_games"] + profile["best_dailies"]] == [
            kind
        ] * 2
        assert (profile["statistics"]["wins"], profile["statistics"]["unaided_wins"]) == (
            1,
            unaided,
        )
    assert bob.get("/api/v1/players/ann").json() == everyone
    assert (everyone["statistics"]["wins"], everyone["streak"]["best"]) == (2, 2)
    pages = [bob.get(f"/players/{name}").context for name in ("ann", "robot", "bob")]
    assert [(page["among"], page["has_programs"]) for page in pages] == [
        ("people", True),
        ("programs", True),
        ("people", False),
    ]


def test_a_programs_game_is_labelled_everywhere_and_is_no_suggested_ghost(
    results, ann, clock, run_chores
):
    clock("2026-03-05 03:00")
    run_chores()
    label = '<span class="badge">Program</span>'
    game = Game.objects.get(player=ann.user, by_program=True).pk
    for path in ("/games", "/players/ann/games", "/players/ann"):
        assert ann.get(path).text.count(label) == 1, path
    for path in ("/games/{}/replay", "/games/{}/review"):
        shown = [label in ann.get(path.format(each)).text for each in (game, results.pk)]
        assert shown == [True, False], path
    cache.clear()
    ghosts = ann.get("/races").context["ghosts"]
    assert [(ghost.player, ghost.kind) for ghost in ghosts] == [
        ("bob", "person"),
        ("ann", "person"),
    ]


def test_a_download_counts_both_kinds(results, ann):
    assert json.loads(b"".join(export_pieces(ann.user)))["statistics"]["wins"] == 2


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It reads SQLite's plan.")
def test_a_place_never_reads_every_row_on_a_score(results):
    with CaptureQueriesContext(connection) as queries:
        read_entries(["all"], [1])
    with connection.cursor() as cursor:
        cursor.execute(f"EXPLAIN QUERY PLAN {queries[0]['sql']}")
        steps = [step for *_, step in cursor.fetchall() if "standing_order" in step]
    assert ["moves=? AND ms" in step for step in steps] == [True, True], steps
