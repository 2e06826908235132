"""A game in which any action came with a token is a program's."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.accounts.models import User
from games.play.models import Game
from games.play.practice import numbered_deal, start_practice
from games.play.referee import NEXT, Request
from games.play.submitting import submit_now
from tests.support.races import post, running


def described(client, game):
    summary = client.get(f"/api/v1/games/{game}").json()
    return summary["kind"], summary["unaided"]


def test_one_action_with_a_token_makes_a_game_a_programs(site):
    program = site.player()
    person = program.with_cookie()
    game = program.new_game(deal=1)
    browser, script = person.game_socket(game), program.game_socket(game)
    browser.play("t5-t6")
    script.receive()
    assert script.act("move", move="t1-t2")["type"] == "refused"
    assert described(person, game) == ("person", True)

    script.play("deal")
    assert described(person, game) == ("program", False)
    browser.receive()
    assert browser.act("resign")["status"] == "resigned"
    assert described(person, game) == ("program", False)


def test_moves_that_a_token_brings_are_a_programs(site):
    program, person = site.player(), site.person()
    games = [(each, each.new_game(deal=1, moves=["t5-t6"])) for each in (program, person)]
    assert [described(*game)[0] for game in games] == ["program", "person"]


def test_resigning_through_a_route_counts_but_leaving_after_the_end_does_not(site):
    program, other = site.player(), site.player()
    race, games, _ = running(program.with_cookie(), other.with_cookie())
    other.with_cookie().game_socket(games[1]).act("resign")
    post(other, f"/races/{race}/leave")
    post(program, f"/races/{race}/leave")
    rows = program.get(f"/api/v1/races/{race}").json()["standings"]
    assert {row["game"]: row["kind"] for row in rows} == {games[0]: "program", games[1]: "person"}


def test_only_a_programs_first_action_writes_to_its_game(db):
    game = start_practice(User.objects.create_user("robot"), numbered_deal(1))
    updates = []
    for move in ("t5-t6", "deal"):
        with CaptureQueriesContext(connection) as queries:
            submit_now(game.pk, Request(NEXT, "move", move, by_program=True))
        updates.append(sum(query["sql"].startswith("UPDATE") for query in queries))
    assert updates == [1, 0]
    assert Game.objects.get().by_program
