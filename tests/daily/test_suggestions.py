import re

import pytest
from django.test import Client
from django.utils import timezone

from games.accounts.models import account_for
from games.contests.contest import set_struck
from tests.support.computers import set_results
from tests.support.dailies import hold_challenge, post_result
from tests.support.guests import new_guest
from tests.support.play import seal

pytestmark = pytest.mark.usefixtures("clock")


def suggested(player):
    return player.get("/api/v1/daily/suggestions").json()


def test_on_a_sites_first_day_a_guest_is_offered_the_first_level_once_they_have_posted():
    guest, challenge = new_guest("Gus"), hold_challenge()
    post_result(challenge, guest.user, 0)
    assert suggested(guest) == {
        "today_played": True,
        "sprint_level": 1,
        "last_sealed": None,
        "earned_today": [],
    }


def test_the_sprint_is_against_the_level_above_the_highest_beaten(ann, bob):
    challenge = hold_challenge()
    set_results(challenge.deal, 3, 8, 15, 90, 104)
    post_result(challenge, ann.user, 20)
    post_result(challenge, bob.user, 104)
    assert (suggested(ann)["sprint_level"], suggested(bob)["sprint_level"]) == (4, 5)
    assert suggested(bob)["earned_today"] == ["First win", "First unaided win"]


def test_the_review_is_of_my_game_or_else_the_best_persons_and_only_once_sealed(
    ann, bob, new_player, clock
):
    before, yesterday = hold_challenge(2, sealed=True), hold_challenge(1, 1)
    own, best = (post_result(yesterday, *result).game for result in [(ann.user, 5), (bob.user, 20)])
    post_result(yesterday, new_player("robot").user, 104, by_program=True)
    clock("2026-03-04 01:00")
    assert suggested(ann)["today_played"] is False
    assert suggested(ann)["last_sealed"] == {
        "day": before.key,
        "is_yesterday": False,
        "game": None,
        "is_own": False,
    }
    seal(yesterday.deal)
    assert suggested(ann)["last_sealed"] == {
        "day": yesterday.key,
        "is_yesterday": True,
        "game": own.pk,
        "is_own": True,
    }
    newcomer = new_player("cat")
    assert suggested(newcomer)["last_sealed"]["game"] == best.pk
    assert newcomer.get(f"/games/{best.pk}/review").status_code == 200
    set_struck(best, True)
    assert suggested(newcomer)["last_sealed"]["game"] == own.pk


def test_a_days_link_previews_the_same_for_everyone(ann):
    def preview(client):
        page = client.get("/daily/2026-03-04").text
        return dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', page))

    challenge = hold_challenge()
    before = preview(Client())
    assert before["title"] == "Daily challenge, 4 March 2026"
    assert before["url"] == "http://testserver/daily/2026-03-04"
    assert "one attempt" in before["description"]
    post_result(challenge, ann.user, 20)
    assert preview(ann) == before
    seal(challenge.deal)
    assert "watch the replays" in preview(Client())["description"]


def test_a_computer_beaten_in_a_race_raises_the_sprints_level(ann):
    def result(player, contest, cards_home):
        ended = {"status": "resigned", "finished_at": timezone.now(), "cards_home": cards_home}
        return player.games.create(mode="race", contest=contest, ranked=True, **ended)

    mine = result(ann.user, "one", 20)
    for level, contest, cards_home in ((2, "one", 19), (3, "one", 20), (4, "other", 0)):
        result(account_for(level), contest, cards_home)
    assert suggested(ann)["sprint_level"] == 3
    mine.struck = True
    mine.save()
    assert suggested(ann)["sprint_level"] == 1
