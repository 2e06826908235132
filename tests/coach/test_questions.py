import pytest

from games import solver
from games.coach.models import Job, Question
from games.engine import view_of
from games.engine.moves import DEAL
from games.play.models import Game
from games.play.submitting import end_game
from tests.coach.known_games import (
    HASTY_DEAL,
    HASTY_MOVES,
    LOSING_MOVES,
    LOST_DEAL,
    position_after,
    ranked_game,
)
from tests.support.deals import NUMBERED_WINS
from tests.support.play import act, seal, state_of

pytestmark = pytest.mark.usefixtures("staffed")

LAST_WINNABLE = len(LOSING_MOVES) - 1


def aids(game_id):
    return Game.objects.get(pk=game_id).aids


@pytest.mark.parametrize("rules", ["standard-1", "classic-1"])
def test_a_guest_gets_the_hint_for_their_view(guest, rules):
    hint = solver.hint(view_of(position_after(1, ["deal"], rules)), rules)
    answer = guest.answer("/coach/hint", deal="#1", rules=rules, moves=["DEAL"])
    assert answer == {"move": str(hint.move), "reason": hint.reason}


def test_an_objection_is_to_the_last_move_alone_and_counts_as_a_hint(owner):
    found = solver.objection(view_of(position_after(HASTY_DEAL, HASTY_MOVES[:-1])), DEAL)
    game = owner.new_game(deal=HASTY_DEAL, moves=HASTY_MOVES)
    assert owner.answer(f"/games/{game}/coach/objection") == {
        "line": list(map(str, found.line)),
        "cost": pytest.approx(found.cost, abs=1e-4),
        "kind": "early_deal",
        "reason": found.reason,
    }
    assert aids(game) == ["hint"]


@pytest.mark.parametrize("moves", [[], ["t5-t6"]])
def test_there_is_no_objection_to_a_sound_move_or_to_none(guest, moves):
    answer = guest.answer("/coach/objection", deal="1", moves=moves)
    assert answer == {"line": [], "cost": 0, "kind": None, "reason": ""}


def test_undone_moves_are_left_out_of_the_question(owner):
    game = Game.objects.get(pk=owner.new_game(deal="1", moves=["t5-t6", "deal"]))
    act(game.pk, "undo")
    owner.send(f"/games/{game.pk}/coach/hint")
    assert Job.objects.get().moves == "t5-t6"
    assert "Aids: hint, undo\n" in owner.get(f"/api/v1/games/{game.pk}/record").text


def test_yes_comes_with_a_line_that_wins(guest):
    moves = LOSING_MOVES[:-1]
    answer = guest.answer("/coach/outlook", deal=LOST_DEAL, moves=moves)
    assert (answer["verdict"], answer["last_winnable"]) == ("winnable", LAST_WINNABLE)
    assert position_after(LOST_DEAL, moves + answer["line"]).is_won


def test_no_comes_with_its_proof_and_the_way_back(guest):
    answer = guest.answer("/coach/outlook", deal=LOST_DEAL, moves=LOSING_MOVES)
    assert (answer["verdict"], answer["last_winnable"]) == ("lost", LAST_WINNABLE)
    assert "A♣" in answer["reason"]
    assert position_after(LOST_DEAL, LOSING_MOVES[:-1] + answer["line"]).is_won


def test_a_search_that_runs_out_of_time_does_not_say_no(guest, settings):
    settings.COACH_SOLVE_SECONDS = 0
    answer = guest.answer("/coach/outlook", deal="1", moves=["deal"])
    assert (answer["verdict"], answer["last_winnable"], answer["line"]) == ("unknown", None, [])


def test_a_review_marks_the_move_that_gave_away_the_last_ace(guest):
    review = guest.answer("/coach/review", deal=LOST_DEAL, moves=LOSING_MOVES)
    assert review["verdicts"] == ["winnable"] * len(LOSING_MOVES) + ["lost"]
    assert review["mistake"] == {
        "position": LAST_WINNABLE,
        "played": LOSING_MOVES[-1],
        "better": review["line"][0],
        "proved": True,
    }
    assert position_after(LOST_DEAL, LOSING_MOVES[:-1] + review["line"]).is_won


@pytest.mark.parametrize(
    ("kind", "aid"),
    [("hint", "hint"), ("outlook", "solver"), ("review", "solver"), ("judgement", "solver")],
)
def test_help_is_recorded_before_it_is_given(owner, kind, aid):
    game_id = owner.new_game(deal="1")
    assert owner.send(f"/games/{game_id}/coach/{kind}").json()["result"] is None
    assert aids(game_id) == [aid]


def test_an_answer_that_was_ready_is_recorded_too(owner, guest):
    guest.answer("/coach/hint", deal="1")
    game_id = owner.new_game(deal="1")
    assert owner.send(f"/games/{game_id}/coach/hint").json()["status"] == "done"
    assert aids(game_id) == ["hint"]


def test_asking_by_number_counts_for_my_game_of_that_deal(owner):
    same, other = owner.new_game(deal="1"), owner.new_game(deal="2")
    owner.send("/coach/outlook", deal="1")
    assert (aids(same), aids(other)) == (["solver"], [])


def test_neither_a_refusal_nor_a_review_after_the_win_counts_as_help(owner, settings):
    won = owner.new_game(deal="1", moves=NUMBERED_WINS["1"])
    assert owner.answer(f"/games/{won}/coach/review")["mistake"] is None
    settings.COACH_QUEUE = 0
    fresh = owner.new_game(deal="2")
    assert owner.send(f"/games/{fresh}/coach/hint").status_code == 503
    assert (aids(won), aids(fresh)) == ([], [])


@pytest.mark.parametrize("finished", [False, True])
def test_nothing_serves_an_unsealed_game(owner, guest, finished):
    game = ranked_game(owner.user, finished=finished)
    responses = [owner.send(f"/games/{game.pk}/carry-on", position=0)]
    for who in (owner, guest):
        responses += [who.send(f"/games/{game.pk}/coach/{kind}") for kind in Question]
        responses += [who.get(f"/games/{game.pk}/review")]
        responses += [who.get(f"/api/v1/games/{game.pk}/record")]
    assert {response.status_code for response in responses} == {403}
    assert not Job.objects.exists()


def test_anyone_can_review_a_ranked_game_once_it_is_sealed(owner, guest):
    game = ranked_game(owner.user, finished=True)
    seal(game.deal)
    assert guest.send(f"/games/{game.pk}/coach/review").status_code == 200
    assert guest.get(f"/games/{game.pk}/review").status_code == 200


def test_a_game_in_play_is_its_owners_alone(owner, caller):
    game_id = owner.new_game(deal="1")
    assert caller("remy").send(f"/games/{game_id}/coach/hint").status_code == 403
    assert aids(game_id) == []


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ({"deal": "1", "view": {}}, "view"),
        ({"deal": "1", "deck": ["AS"]}, "deck"),
        ({"deal": "ab" * 32}, "not a deal number"),
        ({"deal": "1", "rules": "x\0"}, "not a rules profile"),
        ({"deal": "1", "moves": ["deal", "t1-s"]}, "Move 2, “t1-s”, cannot be played"),
        ({"deal": "1", "moves": ["deal"] * 5001}, "5,000"),
    ],
)
def test_only_a_numbered_deal_and_legal_moves_are_taken(guest, body, complaint):
    response = guest.send("/coach/hint", **body)
    assert response.status_code == 422
    assert complaint in response.json()["detail"]


def test_carrying_on_starts_an_aided_game_part_of_the_way_through(owner):
    lost = Game.objects.get(pk=owner.new_game(deal=LOST_DEAL, moves=LOSING_MOVES))
    end_game(lost.pk, "resign")
    game = owner.send(f"/games/{lost.pk}/carry-on", position=LAST_WINNABLE).json()
    assert (game["status"], game["mode"], game["aids"]) == ("playing", "practice", ["solver"])
    position = state_of(game["id"]).position
    assert position == position_after(LOST_DEAL, LOSING_MOVES[:-1])
    other = owner.send(f"/games/{lost.pk}/carry-on", position=2, line=["deal"]).json()
    assert state_of(other["id"]).position == position_after(LOST_DEAL, [*LOSING_MOVES[:2], "deal"])
    assert owner.send(f"/games/{lost.pk}/carry-on", position=0, line=["t1-s"]).status_code == 422
    beyond = owner.send(f"/games/{lost.pk}/carry-on", position=len(LOSING_MOVES) + 1)
    assert beyond.status_code == 422


def test_many_moves_are_undone_at_once_and_only_once(owner, caller):
    game_id = owner.new_game(deal=LOST_DEAL, moves=LOSING_MOVES)
    path, seq = f"/games/{game_id}/undo", len(LOSING_MOVES) + 1

    assert caller("remy").send(path, seq=seq, count=1).status_code == 403
    too_many = owner.send(path, seq=seq, count=len(LOSING_MOVES) + 1)
    assert (too_many.status_code, too_many.json()["detail"]) == (409, "There is no move to undo.")
    assert owner.send(path, seq=seq, count=101).status_code == 422
    assert owner.send(path, seq=seq + 1, count=1).status_code == 409
    for _ in range(2):
        assert owner.send(path, seq=seq, count=30).json() == {"seq": seq + 29}
        assert state_of(game_id).position == position_after(LOST_DEAL, LOSING_MOVES[:-30])


def test_a_ranked_game_cannot_go_back_that_way(owner):
    game = ranked_game(owner.user)
    assert owner.send(f"/games/{game.pk}/undo", seq=1, count=1).status_code == 403
