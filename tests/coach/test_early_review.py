"""A posted daily is judged for its player before the day is sealed, on the cards shown."""

import json
import random
from datetime import timedelta

import pytest
from django.utils import timezone

from games import solver
from games.accounts.models import User
from games.coach import answers, chores
from games.coach.models import Job, JudgedGame, Question
from games.daily.attempts import create_attempt
from games.engine import Move, Position, numbered_deck, view_of
from games.engine.cards import format_cards, parse_cards
from games.play.models import Deal, Game
from games.play.submitting import end_game
from tests.coach.known_games import HASTY_DEAL, HASTY_MOVES, hasty_daily, ranked_game
from tests.support.accounts import PASSWORD, sign_in
from tests.support.coach import answer_all
from tests.support.dailies import hold_challenge
from tests.support.play import act, seal

pytestmark = pytest.mark.usefixtures("staffed")

OPENING = HASTY_MOVES[:12]


def views_along(deck, moves):
    position = Position.from_deck(deck)
    return [view_of(position), *(view_of(position := position.play(Move.parse(m))) for m in moves)]


def shown_deck(player, game):
    return player.get(f"/games/{game.pk}/review").context["reviewed"]["deck"]


def reshuffled(deck, shown):
    """The same cards where they were shown, and the others in another order."""
    unseen = [card for card, code in zip(deck, shown, strict=True) if code == "??"]
    random.Random(1).shuffle(unseen)
    return tuple(unseen.pop() if code == "??" else parse_cards(code)[0] for code in shown)


@pytest.mark.parametrize("moves", [HASTY_MOVES[:30], HASTY_MOVES])
def test_decks_that_differ_only_in_unseen_cards_give_the_same_review(owner, moves):
    game, deck = hasty_daily(owner.user, moves), numbered_deck(HASTY_DEAL)
    other = reshuffled(deck, shown_deck(owner, game))
    assert other != deck
    assert views_along(other, moves) == views_along(deck, moves)

    def review_on(deck):
        Job.objects.all().delete()
        Deal.objects.filter(pk=game.deal_id).update(deck=format_cards(deck))
        result = owner.answer(f"/games/{game.pk}/coach/judgement")
        job = Job.objects.values("deck", "moves", "digest", "result").get()
        page = owner.get(f"/games/{game.pk}/review").text.partition("<main")[2]
        return json.dumps([result, job]), page

    assert review_on(other) == review_on(deck)
    # The judge itself, given every card, makes no use of those that were not seen.
    judged = solver.judge(Position.from_deck(other), list(map(Move.parse, moves)))
    assert Job.objects.get().result == answers.stored(
        answers.JudgementAnswer.model_validate(judged)
    )


def test_the_page_has_each_card_that_was_shown_and_no_other(owner):
    game = hasty_daily(owner.user)
    end = Position.deal(HASTY_DEAL).play_all(map(Move.parse, HASTY_MOVES))
    face_up = [card.code for column in end.columns for card in column.up]
    at_home = [card.code for pile in end.foundations + end.sequences for card in pile]

    assert sorted(shown_deck(owner, game)) == sorted(face_up + at_home + ["??"] * end.face_down)
    assert "no-store" in owner.get(f"/games/{game.pk}/review")["Cache-Control"]


def test_nobody_else_can_ask_for_it_or_read_its_job(owner, caller, guest):
    game, rival, staff = hasty_daily(owner.user, OPENING), caller("rival"), caller("staff")
    User.objects.filter(username="staff").update(is_staff=True, is_superuser=True)
    same_moves = hasty_daily(rival.user, OPENING)
    owner.answer(f"/games/{game.pk}/coach/judgement")
    job = Job.objects.get()

    for other in (guest, rival, staff):
        assert other.get(f"/games/{game.pk}/review").status_code == 403
        assert other.send(f"/games/{game.pk}/coach/judgement").status_code == 403
        assert other.get(f"/api/v1/coach/jobs/{job.pk}").status_code == 404
    assert job.pk not in staff.get("/admin/coach/job/").text
    assert staff.get(f"/admin/coach/job/{job.pk}/change/").status_code == 302
    # An answer that was ready would tell the rival that somebody had played the same line.
    assert rival.send(f"/games/{same_moves.pk}/coach/judgement").json()["status"] == "queued"


def test_all_that_needs_the_unseen_cards_waits_for_sealing(owner):
    game = hasty_daily(owner.user, OPENING)

    def statuses():
        asked = ("coach/review", "coach/outlook", "coach/hint", "carry-on")
        return {
            *(owner.send(f"/games/{game.pk}/{each}", position=1).status_code for each in asked),
            *(owner.get(f"/api/v1/games/{game.pk}/{p}").status_code for p in ("record", "replay")),
        }

    assert statuses() == {403}
    seal(game.deal)
    assert statuses() == {200}


def test_sealing_gives_the_whole_review_at_the_same_address_and_clears_the_early_one(owner, guest):
    game = hasty_daily(owner.user, OPENING)
    route = f"/games/{game.pk}/coach/judgement"
    early = owner.answer(route)
    Job.objects.update(created_at=timezone.now() - timedelta(hours=2))
    chores.forget_old_answers()
    assert owner.send(route).json()["status"] == "done"

    seal(game.deal)
    assert shown_deck(guest, game) == game.deal.deck.split()
    assert owner.send(route).json()["status"] == "queued"
    assert owner.answer(route) == early
    chores.forget_old_answers()
    assert Job.objects.get().deck == game.deal.deck


def test_its_mistakes_reach_the_profile_only_once_it_is_sealed(owner, guest):
    game = hasty_daily(owner.user, OPENING)
    owner.answer(f"/games/{game.pk}/coach/judgement")

    def charted():
        return [
            each["game"] for each in guest.get("/api/v1/players/odile").json()["mistakes"]["games"]
        ]

    assert charted() == []
    seal(game.deal)
    assert charted() == [game.pk]


def test_one_that_was_lost_before_sealing_is_made_good_after_it(owner):
    game = hasty_daily(owner.user, OPENING)
    owner.send(f"/games/{game.pk}/coach/judgement")
    Job.objects.get().fail(answers.NO_WORKER)
    seal(game.deal)

    chores.judge_a_game_that_is_owed()
    answer_all(Question.JUDGEMENT)

    assert JudgedGame.objects.get().play is not None


def offers(player, game):
    """Whether the page, the coach, the game's summary and My games each give a review."""
    address = f"/games/{game.pk}/review"
    return {
        player.get(address).status_code == 200,
        player.send(f"/games/{game.pk}/coach/judgement").status_code == 200,
        player.get(f"/api/v1/games/{game.pk}").json()["review_url"] == address,
        address in player.get("/games").text,
    }


@pytest.mark.parametrize("mark", ["second_look", "by_program", "held", "struck"])
def test_a_result_with_no_place_is_reviewed_all_the_same(owner, mark):
    game = hasty_daily(owner.user, OPENING)
    Game.objects.filter(pk=game.pk).update(**{mark: True})
    assert offers(owner, game) == {True}


def test_an_attempt_has_none_until_it_ends_even_if_the_deadline_ends_it(owner):
    game = hasty_daily(owner.user, OPENING, post=False)
    assert offers(owner, game) == {False}
    end_game(game.pk, "close")
    assert offers(owner, game) == {True}


def test_an_attempt_whose_cards_were_never_shown_has_none(owner):
    game = create_attempt(hold_challenge(), owner.user).game
    end_game(game.pk, "close")
    assert offers(owner, game) == {False}


def test_a_race_has_none_while_its_deal_is_secret(owner):
    game = ranked_game(owner.user)
    act(game.pk, "deal", "resign")
    Game.objects.filter(pk=game.pk).update(mode="race")
    assert offers(owner, game) == {False}


def test_a_guests_review_follows_the_game_into_an_account(caller):
    browser = caller()
    browser.send("/guests", name="Merry Otter")
    game = hasty_daily(User.objects.get(username="Merry Otter"), OPENING)
    asked = browser.send(f"/games/{game.pk}/coach/judgement")
    User.objects.create_user("cleo", password=PASSWORD)

    browser.post(sign_in(browser, "cleo").url)
    answer_all(Question.JUDGEMENT)

    assert Game.objects.get(pk=game.pk).player.username == "cleo"
    assert browser.job(asked)["status"] == "done"


def test_posting_sets_no_work_for_the_coach(owner):
    game = hasty_daily(owner.user, OPENING)
    owner.get(f"/api/v1/games/{game.pk}")
    chores.judge_a_game_that_is_owed()
    assert not Job.objects.exists()
