import pytest

from games.contests.contest import set_struck
from games.play.models import Game
from games.players.deletion import delete_account
from games.races.models import Race, Rating
from tests.support.dailies import hold_challenge, post_result
from tests.support.deals import stock_deal
from tests.support.play import seal
from tests.support.races import until_first_home


@pytest.fixture
def ghost(ada, ben, race, line, clock):
    """Ada's game, in which a card went home after a minute."""
    clock.shift(60)
    ada.act(race, *until_first_home(line))
    clock.shift(30)
    for player in (ada, ben):
        player.act(race, "resign")
    return ada.game(race)


def test_a_ghost_keeps_its_real_pace(ghost, client):
    run = client.get(f"/api/v1/ghosts/{ghost.pk}").json()
    steps = [(step["seconds"], step["cards_home"]) for step in run["steps"]]
    assert (steps[0], steps[-2:]) == ((0, 0), [(60, 1), (90, 1)])
    assert (run["player"], run["seconds"]) == ("ada", 60)


def test_racing_one_is_unrated_practice_after_a_countdown(ghost, cy, line, clock):
    summary = cy.post(f"/ghosts/{ghost.pk}/race")
    game = Game.objects.get(pk=summary["id"])
    assert (summary["mode"], summary["status"], game.deal) == ("ghost", "waiting", ghost.deal)
    clock.shift(5)
    assert cy.act_in(game, *line) is None
    assert not Rating.objects.exists()


def test_a_game_in_play_has_no_ghost(ada, ben):
    game = ada.post("/games")["id"]
    assert ada.refused(f"/ghosts/{game}/race") == (409, "Only a finished game has a ghost.")
    assert ben.refused(f"/ghosts/{game}/race")[0] == 403


def test_a_listed_race_is_suggested_as_soon_as_it_ends(
    ada, ben, race, line, django_capture_on_commit_callbacks
):
    Race.objects.update(listed=True)
    ada.act(race, *until_first_home(line), "resign")
    assert ada.get("/ghosts")["ghosts"] == []
    with django_capture_on_commit_callbacks(execute=True):
        ben.act(race, "resign")
    assert [each["id"] for each in ada.get("/ghosts")["ghosts"]] == [ada.game(race).pk]


def test_suggestions_are_the_best_of_each_contest_and_my_own_best(ghost, ada, cy, line):
    mine = Game.objects.get(pk=cy.post("/games", same_deal_as=ghost.pk)["id"])
    cy.act_in(mine, *line)
    assert [each["id"] for each in cy.get("/ghosts")["ghosts"]] == [mine.pk], "a private race"
    Race.objects.update(listed=True)
    assert [each["id"] for each in cy.get("/ghosts")["ghosts"]] == [ghost.pk, mine.pk]
    ada.user.is_active = False
    ada.user.save()
    assert [each["id"] for each in cy.get("/ghosts")["ghosts"]] == [mine.pk]


def test_a_struck_result_is_not_suggested(ada, ben, clock):
    challenge = hold_challenge(2, sealed=True)
    cheat, honest = post_result(challenge, ada.user, 104), post_result(challenge, ben.user, 5)
    set_struck(cheat.game, True)
    assert [each["id"] for each in ada.get("/ghosts")["ghosts"]] == [honest.game_id]


def test_deals_from_imported_records_crowd_no_contest_out(ghost, cy, clock):
    Race.objects.update(listed=True)
    clock.shift(1)
    for _ in range(5):
        seal(stock_deal())
    assert [each["id"] for each in cy.get("/ghosts")["ghosts"]] == [ghost.pk]


def test_a_game_outlives_its_ghost(ada, cy, client):
    theirs = Game.objects.get(pk=ada.post("/games")["id"])
    ada.act_in(theirs, "resign")
    mine = cy.post(f"/ghosts/{theirs.pk}/race")["id"]
    delete_account(ada.user)
    client.force_login(cy.user)
    page = client.get("/play", follow=True)
    assert (page.status_code, page.context["game"]["id"]) == (200, mine)
