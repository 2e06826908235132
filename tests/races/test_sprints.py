import json
from datetime import datetime, timedelta
from functools import reduce

import pytest

from games import solver
from games.contests.audit import differences
from games.engine import Move, Position
from games.play import pool, workers
from games.play.models import Game, position_after
from games.play.sprints import MOVES_LEFT, sprint_prefix
from games.races.history import recent_races
from games.solver import Difficulty
from tests.support.deals import sprint_line, stock_deal, stock_sprint
from tests.support.races import column

DEAL, OTHER = Move.parse("deal"), Move.parse("t1-t2")


@pytest.fixture
def deal(db):
    return stock_sprint()


@pytest.fixture
def sprint(ada, ben, deal, clock):
    race = ada.room(ben, format="sprint", minutes=30, grade="hard")
    ada.post(f"/races/{race}/start")
    return race


@pytest.mark.parametrize(
    ("between", "after", "left"), [(9, 60, 70), (10, 60, 60), (10, 71, None), (50, 29, None)]
)
def test_a_sprint_starts_after_one_of_the_last_two_rows(between, after, left):
    line = [DEAL, DEAL, *[OTHER] * between, DEAL, *[OTHER] * after]
    prefix = sprint_prefix(line)
    assert (prefix and len(line) - len(prefix)) == left


def test_the_hints_win_the_sprints_that_the_worker_makes(db, monkeypatch):
    seeds = (f"{number:064x}" for number in range(50))
    monkeypatch.setattr(workers, "new_seed", lambda: next(seeds))
    stock_deal(0), stock_deal(1)
    while not pool.sprint_deals().exists():
        workers.Pool().take_turn()
    deal = pool.draw_in_turn({}, Difficulty.EASY, sprint=True)
    start = position_after(deal.rules, deal.deck, deal.prefix)
    playout = solver.autoplay(start)
    assert (playout.won, start.rows_left <= 1, len(playout.moves) in MOVES_LEFT) == (True,) * 3
    assert list(map(str, playout.moves)) == sprint_line(deal)


def test_sprints_and_full_games_do_not_take_each_other_s_deals(ada, ben, deal):
    full = ada.room(ben)
    assert ada.refused(f"/races/{full}/start")[0] == 503
    stock_deal()
    pool.draw_in_turn({}, Difficulty.EASY, sprint=True)
    assert ada.refused(f"/races/{ada.room(ben, format='sprint')}/start")[0] == 503
    ada.post(f"/races/{full}/start")


def test_a_sprint_from_its_start_to_its_result(ada, ben, sprint, deal, clock):
    race = ada.get(f"/races/{sprint}")
    assert (race["format"], race["minutes"], race["grade"]) == ("sprint", 5, "easy")
    opens, closes = (datetime.fromisoformat(race[key]) for key in ("opens_at", "closes_at"))
    assert closes - opens == timedelta(minutes=5)
    clock.shift(65)
    start = reduce(Position.play, map(Move.parse, deal.prefix.split()), deal.opening_position())
    race = ada.get(f"/races/{sprint}")
    assert set(column(race, "rows_left").values()) == {start.rows_left}
    assert set(column(race, "progress").values()) == {0}
    assert ada.act(sprint, "undo").code == "illegal"
    assert ada.act(sprint, *sprint_line(deal)) is None
    ben.act(sprint, "resign")
    race = ada.get(f"/races/{sprint}")
    assert column(race, "cards_home") == {"ada": 104, "ben": start.cards_home}
    assert ada.get(f"/games/{ada.game(sprint).pk}")["title"] == "Sprint of 3 May 2030"
    assert [result.format for result in recent_races(ada.user, private=True)] == ["sprint"]
    assert [differences(game) for game in Game.objects.all()] == [[], []]


def test_the_way_to_the_start_is_secret_until_the_race_is_sealed(ada, ben, sprint, deal, clock):
    clock.shift(5)
    ada.act(sprint, "resign")
    game = ada.game(sprint).pk
    ada.client.force_login(ada.user)
    paths = [f"/api/v1/games/{game}{tail}" for tail in ("", "/replay", "/record")]
    paths += [f"/api/v1/races/{sprint}", f"/races/{sprint}", f"/games/{game}", "/account/data"]

    def telling():
        first = deal.prefix.split()[:4]
        forms = (" ".join(first), json.dumps(first)[1:-1], json.dumps(first)[1:-1].replace(" ", ""))
        texts = {path: ada.client.get(path).getvalue().decode() for path in paths}
        return [path for path, text in texts.items() if any(form in text for form in forms)]

    assert telling() == []
    ben.act(sprint, "resign")
    assert f"/api/v1/games/{game}/replay" in telling()


def test_the_audit_finds_a_head_start(ada, sprint, deal):
    Game.objects.filter(player=ada.user).update(prefix=f"{deal.prefix} {sprint_line(deal)[0]}")
    assert differences(ada.game(sprint)) == ["it did not start from the same position as its round"]


@pytest.mark.parametrize(
    ("asked", "stocked", "drawn"),
    [
        ({}, ["hard", "easy", "medium"], "easy"),
        ({"grade": "hard"}, ["easy", "hard"], "hard"),
        ({}, ["hard"], "hard"),
        ({}, [""], None),
    ],
)
def test_a_race_gives_the_grade_that_it_really_drew(ada, ben, asked, stocked, drawn):
    for index, grade in enumerate(stocked):
        stock_deal(index, grade)
    race, wanted = ada.room(ben, **asked), asked.get("grade", "easy")
    assert ada.get("/races")["mine"][0]["grade"] == wanted
    started = ada.post(f"/races/{race}/start")
    assert (started["grade"], started["wanted_grade"]) == (drawn, wanted)


@pytest.mark.parametrize(
    "option",
    [
        {"format": "long"},
        {"grade": "x"},
        {"minutes": 5},
        {"computers": [6]},
        {"computers": [1] * 6},
    ],
)
def test_a_bad_option_is_named(ada, option):
    status, detail = ada.refused("/races", **option)
    assert (status, detail.startswith(*option)) == (422, True)
