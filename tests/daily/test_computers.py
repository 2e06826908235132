"""The five levels' results, as a yardstick for the daily."""

from games.computers.models import Plan
from games.daily.chores import order_missing_results
from games.play.models import Game
from games.solver import autoplay
from tests.support.computers import make_plans, set_results
from tests.support.dailies import hold_challenge, post_result

DAY = "/api/v1/daily/days/2026-03-04"


def outcomes(computers):
    return [each["outcome"] for each in computers]


def test_every_level_plays_the_day_and_none_is_a_player(clock, run_chores, ann, client):
    challenge = hold_challenge()
    post_result(challenge, ann.user, 20)
    assert ann.get(DAY).json()["computers"] == []
    make_plans()

    computers = ann.get(DAY).json()["computers"]
    assert [each["level"] for each in computers] == [1, 2, 3, 4, 5]
    assert computers[4]["cards_home"] == autoplay(challenge.deal.opening_position()).cards_home
    assert (ann.table()["total"], Game.objects.count()) == (1, 1)


def test_they_are_shown_to_a_player_who_has_posted_and_to_all_once_sealed(
    clock, run_chores, ann, bob, client
):
    challenge = hold_challenge()
    set_results(challenge.deal, 3, 8, 15, 90, 104)
    game = post_result(challenge, ann.user, 20).game
    bob.start()
    expected = ["beaten"] * 3 + ["lost"] * 2

    def told(viewer):
        profile = viewer.get("/api/v1/players/ann").json()
        return profile["level_beaten"], outcomes(profile["best_dailies"][0]["place"]["computers"])

    day = ann.get(DAY).json()
    assert outcomes(day["computers"]) == outcomes(day["attempt"]["place"]["computers"]) == expected
    assert outcomes(ann.get(f"/api/v1/games/{game.pk}").json()["place"]["computers"]) == expected
    assert told(ann) == (3, expected)
    assert "Level 3" in ann.get("/players/ann").text
    for outsider in (bob, client):
        assert outsider.get(DAY).json()["computers"] is None
        assert 'id="computers"' not in outsider.get("/daily").text
        assert told(outsider) == (None, [])

    clock("2026-03-05 02:00:01")
    run_chores()
    public = client.get(DAY).json()["computers"]
    assert [each["cards_home"] for each in public] == [3, 8, 15, 90, 104]
    assert outcomes(public) == [None] * 5
    assert 'id="computers"' in client.get("/daily/2026-03-04").text
    assert told(client) == (3, expected)

    Game.objects.filter(pk=game.pk).update(struck=True)
    assert outcomes(ann.get(DAY).json()["computers"]) == [None] * 5
    assert ann.get("/api/v1/players/ann").json()["level_beaten"] is None


def test_a_day_is_sealed_without_waiting_for_them(clock, run_chores, client):
    hold_challenge()
    clock("2026-03-05 02:00:01")
    run_chores()
    day = client.get(DAY).json()
    assert (day["sealed"], day["computers"]) == (True, [])


def test_days_from_an_older_release_get_theirs_latest_first(clock):
    older, newer = hold_challenge(2, sealed=True), hold_challenge(1, 1, sealed=True)
    Plan.objects.all().delete()
    order_missing_results()
    assert {plan.deal for plan in Plan.objects.all()} == {newer.deal}
    order_missing_results()
    order_missing_results()
    assert (older.deal.plans.count(), Plan.objects.count()) == (5, 10)
