import hashlib

from games.contests.audit import differences
from games.contests.chores import serve_rounds
from games.play.chores import close_overdue_games
from games.play.models import Deal, Game
from games.races.history import recent_races
from games.races.models import Race, Rating, Seat
from tests.support.deals import stock_deal
from tests.support.races import column, until_first_home

LIMIT = 20 * 60


def test_only_the_host_starts_and_only_with_two(ada, ben, line, clock):
    race = ada.room()
    assert ada.refused(f"/races/{race}/start")[0] == 409
    ben.post(f"/races/{race}/join")
    assert ben.refused(f"/races/{race}/start") == (403, "Only the host, ada, can start this race.")
    assert ada.post(f"/races/{race}/start")["status"] == "countdown"
    assert ada.refused(f"/races/{race}/start")[0] == 409
    clock.shift(4.99)
    assert ada.act(race, "deal").code == "forbidden"
    clock.shift(0.01)
    assert ada.act(race, "deal") is None
    assert ada.get(f"/races/{race}")["status"] == "running"


def test_with_no_deal_ready_the_room_waits(ada, ben):
    race = ada.room(ben)
    answer = ada.call("post", f"/races/{race}/start")
    assert (answer.status_code, answer.headers["Retry-After"]) == (503, "2")
    stock_deal()
    ada.post(f"/races/{race}/start")
    assert not Deal.objects.get().in_pool


def test_progress_is_counted_from_the_log(ada, ben, race):
    ben.act(race, "deal", "deal")
    standings = ada.get(f"/races/{race}")
    assert column(standings, "rows_left") == {"ada": 7, "ben": 5}
    assert column(standings, "face_down") == {"ada": 28, "ben": 28}
    assert column(standings, "rank") == {"ada": 1, "ben": 1}


def test_equal_cards_are_ordered_by_who_got_there_first(ada, ben, race, line, clock):
    opening = until_first_home(line)
    for player in (ben, ada):
        clock.shift(10)
        player.act(race, *opening)
    clock.shift(10)
    ben.act(race, "deal")
    live = ada.get(f"/races/{race}")
    ada.act(race, "resign")
    ben.act(race, "resign")
    for standings in (live, ada.get(f"/races/{race}")):
        rows = [(row["rank"], row["player"], row["seconds"]) for row in standings["standings"]]
        assert rows == [(1, "ben", 10), (2, "ada", 20)]


def test_live_standings_agree_with_the_result_after_an_undo(ada, ben, race, line, clock):
    last_home = max(i for i, move in enumerate(line[:-1]) if "-f" in move or "-s" in move)
    for move in line[: last_home + 1]:
        clock.shift(1)
        ada.act(race, move)
    clock.shift(1)
    assert ada.act(race, "undo") is None
    live = column(ada.get(f"/races/{race}"), "seconds")["ada"]
    ada.act(race, "resign")
    assert 0 < live == ada.game(race).score_ms / 1000 < last_home + 1


def test_the_deal_is_sealed_by_the_last_finisher_and_not_before(ada, ben, race, line, client):
    assert ada.act(race, *line) is None
    game = ada.game(race).pk
    during = ada.get(f"/races/{race}")
    assert (during["status"], during["seed"]) == ("running", None)
    for asker in (ada.client, ben.client, client):
        assert asker.get(f"/api/v1/games/{game}/replay").status_code == 403
        assert asker.get(f"/api/v1/ghosts/{game}").status_code == 403
    assert ada.refused("/games", same_deal_as=game)[0] == 403
    assert ada.refused(f"/ghosts/{game}/race")[0] == 403
    assert ada.refused(f"/games/{game}/watch")[0] == 403
    assert ben.get("/ghosts") == {"ghosts": []}

    ben.act(race, "resign")
    after = ada.get(f"/races/{race}")
    assert (after["status"], column(after, "cards_home")) == ("finished", {"ada": 104, "ben": 0})
    assert hashlib.sha256(bytes.fromhex(after["seed"])).hexdigest() == during["fingerprint"]
    assert client.get(f"/api/v1/games/{game}/replay").status_code == 200
    assert not Rating.objects.exists()


def test_finishes_at_the_deadline(ada, ben, race, line, clock):
    for player in (ada, ben):
        player.act(race, *line[:-1])
    clock.shift(LIMIT - 0.001)
    assert ben.act(race, line[-1]) is None
    close_overdue_games()
    assert ada.get(f"/races/{race}")["status"] == "running"
    clock.shift(0.001)
    assert ada.act(race, line[-1]).code == "finished"
    close_overdue_games()
    result = ada.get(f"/races/{race}")
    assert (result["status"], column(result, "rank")) == ("finished", {"ben": 1, "ada": 2})
    assert column(result, "status") == {"ben": "won", "ada": "closed"}


def test_a_race_ends_as_of_its_deadline_though_the_server_was_down(ada, race, clock):
    clock.shift(3 * 24 * 3600)
    close_overdue_games()
    result = ada.get(f"/races/{race}")
    assert result["finished_at"] == result["closes_at"]
    assert [differences(game) for game in Game.objects.all()] == [[], []]


def test_leaving_in_the_countdown_resigns_only_once_the_cards_may_be_shown(ada, ben, line, clock):
    race = ada.room(ben)
    ada.post(f"/races/{race}/start")
    ben.post(f"/races/{race}/leave")
    serve_rounds()
    assert ben.game(race).status == "playing"
    clock.shift(5)
    serve_rounds()
    assert (ada.game(race).status, ben.game(race).status) == ("playing", "resigned")


def test_a_rematch_takes_one_request_each_and_keeps_its_seats(ada, ben, cy, line, clock):
    race = ada.room(ben, seats=2, minutes=10)
    ada.post(f"/races/{race}/start")
    clock.shift(5)
    assert ada.refused(f"/races/{race}/rematch")[0] == 409
    for player in (ada, ben):
        player.post(f"/races/{race}/leave")
    stock_deal(2)
    assert cy.refused(f"/races/{race}/rematch")[0] == 403
    sequel = ben.post(f"/races/{race}/rematch")["id"]
    offer = ada.get(f"/races/{race}")["rematch"]
    assert offer == {"id": sequel, "status": "waiting", "players": ["ben"]}
    assert cy.refused(f"/races/{sequel}/join")[0] == 409
    assert ada.post(f"/races/{race}/rematch")["id"] == sequel
    again = ada.get(f"/races/{sequel}")
    assert (again["status"], again["minutes"], again["rated"]) == ("countdown", 10, False)
    assert again["fingerprint"] != ada.get(f"/races/{race}")["fingerprint"]


def test_a_rematch_that_was_given_up_can_be_offered_again(ada, ben, race):
    for player in (ada, ben):
        player.act(race, "resign")
    first = ada.post(f"/races/{race}/rematch")["id"]
    ada.post(f"/races/{first}/leave")
    second = ben.post(f"/races/{race}/rematch")["id"]
    ada.post(f"/races/{race}/rematch")
    assert second != first
    assert ada.get(f"/races/{second}")["status"] == "waiting", "no deal is in the pool"


def test_a_private_race_is_not_on_a_public_profile(ada, ben, race):
    for player in (ada, ben):
        player.act(race, "resign")
    assert recent_races(ada.user) == []
    [result] = recent_races(ada.user, private=True)
    assert (result.id, result.rank, result.players, result.gain) == (race, 1, 2, None)


def test_the_audit_finds_a_changed_rank_and_a_lost_ending(ada, ben, race):
    for player in (ada, ben):
        player.act(race, "resign")
    Seat.objects.filter(player=ben.user).update(rank=2)
    assert differences(ada.game(race)) == []
    assert differences(ben.game(race)) == ["its rank is stored as 2 but works out as 1"]
    Race.objects.update(finished_at=None)
    assert "stored as running" in differences(ada.game(race))[0]
