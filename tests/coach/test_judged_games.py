"""Judgements through the queue, and what the profile and the download keep of them."""

import json

import pytest

from games import solver
from games.coach.models import Job, JudgedGame, Question
from games.play.models import Game
from games.players.deletion import delete_account
from games.players.export import export_pieces
from tests.coach.known_games import LOSING_MOVES, LOST_DEAL, ranked_game
from tests.support.coach import answer_all
from tests.support.play import act, seal

pytestmark = pytest.mark.usefixtures("staffed")


def finished_game(player, *moves):
    game_id = player.new_game(deal="1")
    act(game_id, *moves, "resign")
    return game_id


def judged_game(player, *mistakes):
    game_id = finished_game(player, "deal")
    noted = [{"position": 0, "kind": kind, "cost": cost} for kind, cost in mistakes]
    JudgedGame.objects.create(game_id=game_id, luck=0, play=-0.5, mistakes=noted)
    return game_id


def mistakes_of(player, seen_by):
    return seen_by.get(f"/api/v1/players/{player.user.username}").json()["mistakes"]


def unjudged(player, seen_by):
    return seen_by.get(f"/players/{player.user.username}").context["unjudged"]


def test_a_visitor_gets_a_judgement_whose_reasons_are_stored_as_codes(guest, caller):
    answer = guest.answer("/coach/judgement", deal=LOST_DEAL, moves=LOSING_MOVES)
    french = caller()
    french.cookies["rouge_noir_language"] = "fr"
    in_french = french.send("/coach/judgement", deal=LOST_DEAL, moves=LOSING_MOVES).json()["result"]

    last = answer["mistakes"][-1]
    assert (last["position"], last["played"], last["kind"]) == (73, "t9-s", "last_ace")
    assert last["reason"] == "That run carried off the A♣, which a foundation needed to start."
    assert "l’as de ♣" in in_french["mistakes"][-1]["reason"]
    assert Job.objects.get().result["mistakes"][-1]["reason"]["code"] == "gave_last_ace"
    assert (len(answer["chances"]), answer["chances"][-1]) == (75, 0)
    assert not JudgedGame.objects.exists()


def test_a_game_reaches_the_profile_whether_the_answer_comes_later_or_was_ready(owner, monkeypatch):
    first, second = (finished_game(owner, "deal") for _ in range(2))
    owner.send(f"/games/{first}/coach/judgement")
    assert (mistakes_of(owner, owner)["games"], unjudged(owner, owner)) == ([], [second, first])

    answer_all(Question.JUDGEMENT)
    for _ in range(2):
        assert owner.send(f"/games/{second}/coach/judgement").json()["status"] == "done"
    monkeypatch.setattr(solver, "VERSION", solver.VERSION + 1)
    Job.objects.all().delete()

    assert [each["game"] for each in mistakes_of(owner, owner)["games"]] == [first, second]
    assert unjudged(owner, owner) == []


def test_a_game_in_play_is_kept_nowhere(owner):
    owner.answer(f"/games/{owner.new_game(deal='1')}/coach/judgement")
    assert (JudgedGame.objects.count(), Job.objects.get().kept) == (0, False)


def test_the_profile_adds_up_each_game_and_names_the_commonest_kind(owner):
    judged_game(owner, ("early_deal", 0.125), ("last_ace", 0.75), ("early_home", 0.125))
    latest = judged_game(owner, ("early_home", 0.25), ("early_deal", 0.125))
    judged_game(owner)

    shown = mistakes_of(owner, owner)

    assert ([each["cost"] for each in shown["games"]], shown["count"]) == ([1, 0.375, 0], 5)
    commonest = shown["commonest"]
    assert (commonest["kind"], commonest["count"], commonest["game"]) == ("early_home", 2, latest)


def test_the_profile_leaves_out_what_it_leaves_out_of_its_other_figures(owner, guest):
    private, imported = judged_game(owner), judged_game(owner)
    Game.objects.filter(pk=private).update(private=True)
    Game.objects.filter(pk=imported).update(source="record")
    assert [each["game"] for each in mistakes_of(owner, owner)["games"]] == [private]
    assert mistakes_of(owner, guest)["games"] == []


def test_only_its_player_is_offered_a_games_review_and_only_once_it_is_sealed(owner, guest):
    game = ranked_game(owner.user)
    act(game.pk, "deal", "resign")
    assert unjudged(owner, owner) == []
    seal(game.deal)
    assert (unjudged(owner, owner), unjudged(owner, guest)) == ([game.pk], [])


def test_judgements_are_downloaded_and_go_with_the_game_or_the_account(owner, guest):
    deleted, kept = judged_game(owner), judged_game(owner, ("early_deal", 0.25))
    owner.delete(f"/api/v1/games/{deleted}")
    mistake = {"position": 0, "kind": "early_deal", "cost": 0.25}
    assert json.loads(b"".join(export_pieces(owner.user)))["judged_games"] == [
        {"game": kept, "luck": 0, "play": -0.5, "mistakes": [mistake]}
    ]

    ranked = ranked_game(owner.user, finished=True)
    seal(ranked.deal)
    owner.answer(f"/games/{ranked.pk}/coach/judgement")
    delete_account(owner.user)
    assert guest.send(f"/games/{ranked.pk}/coach/judgement").status_code == 200
    assert not JudgedGame.objects.exists()
