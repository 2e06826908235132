"""A tournament's page makes at most six queries, the session's included."""

import pytest

from games.clubs.models import Club


@pytest.fixture
def visit(django_assert_max_num_queries):
    def check(player, tournament):
        player.client.get(f"/tournaments/{tournament}")
        with django_assert_max_num_queries(6):
            return player.client.get(f"/tournaments/{tournament}").context["data"]

    return check


def test_a_clubs_tournament_at_each_stage(host, ada, ben, start, visit):
    club = Club.objects.create(name="Les Patients")
    for each in (host, ada, ben):
        club.memberships.create(player=each.user, organiser=each is host)
    event = host.organise(ada, ben, club=club.pk, rounds=2)
    assert visit(ada, event)["tournament"]["me"]["joined"]

    start(event)
    ada.play(event, 1)
    assert visit(ada, event)["tournament"]["me"]["game"] == ada.game(event).pk
    assert visit(host, event)["tournament"]["can_organise"]

    host.post(f"{event}/end-round")
    between = visit(ada, event)
    assert between["round"]["mine"]["points"] == 1
    assert between["tournament"]["history"][0]["winners"] == [
        {"player": "ada", "game": ada.game(event).pk}
    ]

    start(event)
    for each in (host, ada):
        assert len(visit(each, event)["tournament"]["history"]) == 2
    host.post(f"{event}/end-round")
    assert visit(ben, event)["tournament"]["status"] == "finished"


def test_a_player_who_has_finished_is_told_so_by_the_page_itself(running, ada, visit):
    ada.play(running, 1, "resign")
    assert visit(ada, running)["result"] == {"status": "resigned", "void": None}
