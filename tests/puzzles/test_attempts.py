import statistics

import pytest

from games.accounts.models import ApiToken
from games.play.models import Game
from games.puzzles.models import Attempt, Puzzle, Puzzler
from games.puzzles.shipped import shipped
from tests.support.accounts import downloaded
from tests.support.guests import new_guest
from tests.support.puzzles import a_shipped, lines_of, wrong_line

TURN = a_shipped("turn")


def test_nothing_tells_the_answer_until_the_try_is_over(ada):
    first, *rest = TURN.solution.split()
    page = ada.client.get(f"/puzzles/{TURN.id}").text
    before, during = ada.look(TURN.id), ada.send(TURN.id, [first]).json()

    assert "Turn a card in 3 moves" in page
    assert TURN.deal not in page
    assert first not in page
    assert during == {"puzzle": before["puzzle"], "moves": [first], "result": None, "player": None}
    assert set(before["puzzle"]) == {"id", "goal", "length", "rules", "view", "rated", "my_game"}
    assert rest[-1] not in downloaded(ada.client)
    assert ada.give_up(a_shipped("run").id)["result"]["answer"] == a_shipped("run").solution.split()


@pytest.mark.parametrize("goal", ["turn", "empty", "run"])
def test_any_line_as_short_counts(ada, goal):
    puzzle, line = next(
        (puzzle, line)
        for puzzle in (a_shipped(goal, skip=skip) for skip in range(20))
        for line, met in lines_of(puzzle, 3)
        if met and line != puzzle.solution.split()
    )

    assert ada.send(puzzle.id, line).json()["result"]["solved"]
    assert not Game.objects.exists()


def test_solving_raises_the_player_and_lowers_the_puzzle_and_failing_does_the_reverse(ada, ben):
    ada.look(TURN.id)
    first = Puzzle.objects.get().mu
    solved = ada.solve(TURN)
    second = Puzzle.objects.get().mu
    failed = ben.send(TURN.id, wrong_line(TURN)).json()

    assert first > second < Puzzle.objects.get().mu
    assert solved["player"]["rating"] == 1000 + solved["result"]["gain"] > 1000
    assert failed["player"]["rating"] == 1000 + failed["result"]["gain"] < 1000
    assert failed["result"]["answer"] == TURN.solution.split()


def test_a_reload_is_no_second_try(ada):
    wrong = next(line for line, _ in lines_of(TURN, 1) if line != TURN.solution.split()[:1])
    ada.send(TURN.id, wrong)

    assert ada.look(TURN.id)["moves"] == ada.next()["moves"] == wrong
    assert ada.send(TURN.id, []).status_code == ada.send(TURN.id, TURN.solution).status_code == 409
    failed = ada.send(TURN.id, wrong, give_up=True).json()
    assert ada.send(TURN.id, wrong, give_up=True).json() == ada.look(TURN.id) == failed
    assert ada.send(TURN.id, TURN.solution).status_code == 409
    assert Puzzler.objects.get().matches == Puzzle.objects.get().matches == 1


def test_a_puzzle_cannot_be_skipped_but_a_link_can_be_looked_at(ada):
    ada.look(TURN.id)
    assert not Attempt.objects.exists()
    given = ada.next()

    assert ada.next() == given
    ada.give_up(given["puzzle"]["id"])
    assert ada.next()["puzzle"]["id"] != given["puzzle"]["id"]


def test_the_next_puzzle_suits_the_player(ada, ben):
    def session(solver, solves):
        difficulties = []
        for _ in range(12):
            puzzle = shipped()[solver.next()["puzzle"]["id"]]
            solver.solve(puzzle) if solves else solver.give_up(puzzle.id)
            difficulties.append(puzzle.difficulty)
        return statistics.mean(difficulties[-3:])

    assert session(ada, solves=True) > session(ben, solves=False) + 5


@pytest.mark.parametrize("goal", ["turn", "empty", "run"])
def test_a_lesson_can_ask_for_puzzles_with_one_goal(ada, goal):
    for _ in range(4):
        puzzle = ada.client.post(f"/api/v1/puzzles/next?goal={goal}").json()["puzzle"]
        assert puzzle["goal"] == goal
        ada.give_up(puzzle["id"])
    assert ada.client.post("/api/v1/puzzles/next?goal=luck").status_code == 422


def test_a_player_who_has_tried_them_all_is_told(ada, monkeypatch):
    monkeypatch.setattr("games.puzzles.choosing.shipped", lambda: {TURN.id: TURN})
    ada.solve(TURN)

    assert "You have tried every puzzle" in ada.next()["detail"]


def test_a_bad_move_is_refused_with_its_cause_and_costs_nothing(ada):
    puzzle, turning = next(
        (puzzle, move)
        for puzzle in (a_shipped("empty", skip=skip) for skip in range(30))
        for move in puzzle.starting_position().legal_moves()
        if puzzle.starting_position().step(move).turned and puzzle.starting_position().stock
    )
    refusals = {
        "deal": "deals no row",
        str(turning): "turns a card only if",
        "t1-t1": "column 1|Column 1",
        "sideways": "is not a move",
        f"{puzzle.solution} deal": "more moves than",
    }
    for line, causes in refusals.items():
        answer = ada.send(puzzle.id, line)
        assert answer.status_code == 422
        assert any(cause in answer.json()["detail"] for cause in causes.split("|"))
    assert ada.solve(puzzle)["result"]["solved"]


@pytest.mark.parametrize("name", ["00000000", "b" * 14, "%00", "é"])
def test_an_unknown_puzzle_is_not_found(ada, client, name):
    assert client.get(f"/puzzles/{name}").status_code == 404
    assert ada.look(name) == {"detail": "There is no such puzzle."}


def test_a_guest_has_a_rating_but_moves_no_puzzles(new_solver):
    assert new_solver(client=new_guest()).solve(TURN)["result"]["gain"] > 0
    assert Puzzle.objects.get().matches == 0


def test_visitors_and_programs_cannot_post(ada, client):
    token = {"Authorization": f"Bearer {ApiToken.issue(ada.user, 'bot')}"}

    assert client.post("/api/v1/puzzles/next").status_code == 401
    assert client.post("/api/v1/puzzles/next", headers=token).status_code == 403
