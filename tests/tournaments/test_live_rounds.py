from datetime import timedelta

from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.accounts.models import User
from games.core.jobs import uptime
from games.play.models import Deal, Game
from games.play.referee import Refusal
from games.tournaments import standings
from games.tournaments.models import Entrant, Round
from tests.support.deals import stock_deal, stock_sprint
from tests.support.play import act
from tests.support.tournaments import Player, run_chores


def test_two_rounds_with_tokens_and_defaults(clock, deals):
    host, ada, ben = (Player(name, token=True) for name in ("host", "ada", "ben"))
    event = host.organise(ada, ben)
    assert (ada.get(event)["status"], ada.get(event)["my_game"]) == ("waiting", None)
    for number, (first, second), then in ((1, (ada, ben), "between"), (2, (ada, ben), "finished")):
        started = host.post(f"{event}/start-round")
        assert (started["status"], started["round"], started["my_game"]) == (
            "countdown",
            number,
            None,
        )
        clock.shift(5)
        assert ada.get(event)["status"] == "running"
        assert ada.game(event).deal == ben.game(event).deal
        first.play(event, 4)
        second.play(event, 2)
        assert host.post(f"{event}/end-round")["status"] == then
    rows = [
        (row["rank"], row["player"], row["kind"], row["points"])
        for row in ada.get(event)["standings"]
    ]
    assert rows == [(1, "ada", "program", 4), (2, "ben", "program", 2)]
    assert ada.get(event)["code"] is None
    assert [
        each["id"] for each in ada.client.get("/api/v1/tournaments").json()["tournaments"]
    ] == []
    call_command("audit")


def test_a_player_finds_their_tournaments(running, ada):
    [found] = ada.client.get("/api/v1/tournaments").json()["tournaments"]
    assert (found["url"], found["status"]) == (f"/tournaments/{running}", "running")


def test_it_ends_by_itself_once_all_have_finished(running, ada, ben, cy):
    ada.play(running, 3, "resign")
    ben.play(running, 3, "resign")
    cy.play(running, 1)
    run_chores()
    assert ada.get(running)["status"] == "running"
    act(cy.game(running).pk, "resign")
    run_chores()
    state = ada.get(running)
    assert [(row["rank"], row["points"]) for row in state["standings"]] == [
        (1, 2.5),
        (1, 2.5),
        (3, 1),
    ]
    assert {each["player"] for each in state["history"][0]["winners"]} == {"ada", "ben"}
    place = ada.client.get(f"/api/v1/games/{state['my_game']}").json()["place"]
    assert (place["rank"], place["of"], place["joint"], place["final"]) == (1, 3, True, True)


def test_an_absent_player_scores_nothing(running, ada, ben, clock):
    ada.play(running, 2, "resign")
    ben.play(running, 0, "resign")
    clock.shift(30)
    run_chores()
    assert ada.points(running) == {"ada": 2, "ben": 1, "cy": 0}
    assert ada.get(f"{running}/rounds/1")["rows"][-1]["void"] == "absent"


def test_a_latecomer_joins_the_round_on_its_clock(running, host, ada, clock):
    clock.shift(90)
    dee = Player("dee")
    assert dee.post(f"{running}/join") == dee.post(f"{running}/join")
    late, early = dee.game(running), ada.game(running)
    assert (late.deal, late.started_at, late.closes_at) == (
        early.deal,
        early.started_at,
        early.closes_at,
    )
    host.post(f"{running}/end-round")
    eve = Player("eve")
    assert eve.post(f"{running}/join")["game"] is None
    assert eve.get(running)["me"]["standing"]["round_points"] == [None]


def test_a_request_that_comes_twice_or_late_does_nothing_more(running, host, start):
    assert host.refused(f"{running}/start-round")[0] == 409
    host.post(f"{running}/end-round")
    assert host.post(f"{running}/end-round")["status"] == "between"
    assert host.post(f"{running}/start-round", round=1)["status"] == "between"
    start(running)
    assert host.post(f"{running}/end-round", round=1)["status"] == "running"
    host.post(f"{running}/end-round")
    assert host.refused(f"{running}/start-round") == (409, "This tournament is over.")


def test_extending_moves_every_clock_that_still_runs(running, host, ada, ben, clock):
    ben.play(running, 1, "resign")
    host.post(f"{running}/extend", minutes=5)
    clock.shift(timedelta(minutes=24))
    ada.play(running, 2)
    run_chores()
    assert host.refused(f"{running}/extend", minutes=96)[0] == 422
    assert host.refused(f"{running}/extend", until=timezone.now().isoformat())[0] == 422
    clock.shift(60)
    assert isinstance(act(ada.game(running).pk, "deal"), Refusal)
    assert host.refused(f"{running}/extend", minutes=5)[0] == 409
    run_chores()
    assert ada.points(running) == {"ada": 2, "ben": 1, "cy": 0}
    call_command("audit")


def test_a_set_time_shows_the_cards_at_that_time_and_later_rounds_follow(host, ada, clock):
    event = host.organise(ada, starts_at="2030-05-03T15:00", time_zone="Europe/Paris")
    clock.shift(3594)
    run_chores()
    assert ada.get(event)["status"] == "waiting"
    clock.shift(1)
    run_chores()
    assert ada.get(event)["opens_at"] == "2030-05-03T13:00:00Z"
    clock.shift(5)
    ada.play(event, 1, "resign")
    assert ada.get(event)["next_round_at"] == "2030-05-03T13:02:00Z"
    clock.shift(115)
    run_chores()
    assert (ada.get(event)["status"], ada.get(event)["round"]) == ("countdown", 2)


def test_a_round_waits_for_a_server_and_a_deal_and_still_has_all_its_time(host, ada, clock):
    Deal.objects.all().delete()
    event = host.organise(ada, starts_at="2030-05-03T13:00Z")
    assert host.call(f"{event}/start-round").status_code == 503
    clock.shift(timedelta(hours=3))
    run_chores()
    assert ada.get(event)["status"] == "waiting"
    stock_deal()
    run_chores()
    run_chores()
    [round] = Round.objects.all()
    assert round.closes_at == timezone.now() + timedelta(minutes=20, seconds=5)


def test_a_sprint_starts_part_way_through_its_deal(host, ada, start):
    sprint = stock_sprint()
    event = start(host.organise(ada, format="sprint", rounds=1))
    assert (ada.game(event).prefix, ada.get(event)["minutes"]) == (sprint.prefix, 5)
    ada.play(event, 104)
    run_chores()
    assert ada.get(f"{event}/rounds/1")["mine"]["status"] == "won"
    assert ada.points(event) == {"ada": 1}
    call_command("audit")


def test_no_step_takes_a_query_for_each_player(host, ada, clock):
    def queries(players):
        event = host.organise(ada)
        crowd = User.objects.bulk_create(User(username=f"p{players}x{n}") for n in range(players))
        Entrant.objects.bulk_create(Entrant(tournament_id=event, player=each) for each in crowd)
        with CaptureQueriesContext(connection) as made:
            host.post(f"{event}/start-round")
            clock.shift(5)
            ada.play(event, 1, "resign")
            ada.get(f"{event}/rounds/1")
        assert Game.objects.filter(contest=f"{event}-1").count() == players + 1
        return len(made)

    assert queries(40) - queries(2) < 3, "only SQLite's batches of inserts may add any"


def test_a_crowd_shares_one_reading_of_a_round_until_its_points_change(
    running, host, ada, clock, monkeypatch
):
    monkeypatch.setattr(standings, "CROWD", 2)
    monkeypatch.setattr(standings, "patience", lambda _: 600)
    assert host.get(f"{running}/rounds/1")["playing"] == 0
    ada.play(running, 1)
    table = ada.get(f"{running}/rounds/1")
    assert (table["playing"], table["my_game"]) == (0, ada.game(running).pk)
    host.post(f"{running}/end-round")
    assert ada.get(f"{running}/rounds/1")["mine"]["points"] == 1


def test_after_an_outage_a_latecomer_and_an_extension_go_by_the_same_clock(
    running, host, ada, clock
):
    clock.shift(60)
    ada.play(running, 0)
    clock.shift(25 * 60)
    uptime.came_back.send(None)
    clock.shift(5 + 10)
    dee = Player("dee")
    dee.post(f"{running}/join")
    host.post(f"{running}/extend", minutes=100)
    dee.play(running, 1)
    assert dee.get(f"{running}/rounds/1")["mine"]["seconds"] == 70
    host.post(f"{running}/end-round")
    call_command("audit")
