"""The lobby and a race's page make at most six queries, the session's included."""

import pytest
from django.core.cache import caches

from games.races.models import Race
from tests.support.dailies import hold_challenge, post_result
from tests.support.deals import stock_deal
from tests.support.races import until_first_home


@pytest.fixture
def visit(ada, django_assert_max_num_queries):
    browser = ada.with_cookie().client

    def check(address):
        browser.get(address)
        with django_assert_max_num_queries(6):
            page = browser.get(address)
        assert page.status_code == 200
        return page

    return check


def test_the_lobby(ada, ben, cy, race, visit):
    mine = ada.post("/races", listed=True, computers=[2, 1])["id"]
    theirs = ben.post("/races", listed=True)["id"]
    cy.post(f"/races/{mine}/join")
    context = visit("/races").context
    rooms = {
        each["id"]: (each["players"], each["computers"]) for each in context["lobby"]["waiting"]
    }
    assert rooms == {mine: (["cy"], [1, 2]), theirs: ([], [])}
    assert {each["id"] for each in context["mine"]} == {mine, race}


def test_a_race_at_each_stage(ada, ben, race, line, visit):
    visit(f"/races/{ada.room()}")
    ben.act(race, *until_first_home(line))
    visit(f"/races/{race}")
    ada.act(race, "resign")
    visit(f"/races/{race}")
    ben.act(race, "resign")
    stock_deal(1)
    rematch = ben.post(f"/races/{race}/rematch")["id"]
    for each in (race, rematch):
        assert visit(f"/races/{each}").context["race"]["awaited"] == ["ada"]


def test_the_lobby_with_no_ghosts_cached_and_a_rematch_on_offer(
    ada, ben, race, line, django_assert_max_num_queries
):
    Race.objects.update(listed=True)
    ada.act(race, *until_first_home(line), "resign")
    ben.act(race, "resign")
    dailies = [post_result(hold_challenge(ago, sealed=True), ben.user, 5) for ago in (3, 2, 1)]
    rematch = ada.post(f"/races/{race}/rematch")["id"]
    browser = ada.with_cookie().client
    browser.get("/races")
    caches["ghosts"].clear()
    with django_assert_max_num_queries(6):
        context = browser.get("/races").context
    assert [each["id"] for each in context["mine"]] == [rematch]
    with django_assert_max_num_queries(5):
        assert browser.get("/races").context["ghosts"] == context["ghosts"]
    ghosts = {each.id for each in context["ghosts"]}
    assert ghosts == {ada.game(race).pk, *(each.game_id for each in dailies)}
    assert ada.get("/races")["mine"][0]["awaited"] == ["ben"]
