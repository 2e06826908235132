"""A sealed day is a deal with a name, which needs no account."""

import pytest
from django.utils.html import strip_tags

from games.coach.models import Job
from games.play.models import Game
from tests.support.dailies import hold_challenge, post_result
from tests.support.play import seal

NAME = "daily-2026-03-02"


@pytest.fixture
def sealed(clock):
    return hold_challenge(2, sealed=True)


def post(client, route, **body):
    return client.post(f"/api/v1{route}", body, content_type="application/json")


@pytest.mark.parametrize("name", [NAME, f"{NAME}/", "daily-2026-3-2"])
def test_a_visitors_table_is_given_its_cards(client, sealed, name):
    page = client.get(f"/deal/{name}")
    assert (page.context["deal"], page.context["deck"]) == (NAME, sealed.deal.deck.split())
    assert "<title>Daily, 2 March 2026" in page.text


@pytest.mark.parametrize(
    ("name", "status", "reason"),
    [
        ("daily-2026-03-04", 403, "secret until"),
        ("daily-2026-03-03", 403, "secret until"),
        ("daily-2026-03-05", 404, "not begun"),
        ("daily-2026-03-01", 404, "no challenge"),
        ("daily-2026-02-30", 404, "no such date"),
        ("daily", 404, "no such date"),
        ("race-2026-03-02", 404, "no deal of that name"),
    ],
)
def test_only_a_sealed_day_has_a_name(client, ann, sealed, name, status, reason):
    hold_challenge(1, 1), hold_challenge(0, 2)
    answers = [
        client.get(f"/deal/{name}"),
        post(client, "/coach/hint", deal=name),
        post(ann, "/games", deal=name),
    ]
    assert [(each.status_code, reason in each.text) for each in answers] == [(status, True)] * 3
    assert not Job.objects.exists()


def test_a_brought_game_is_practice_on_that_days_deal(ann, sealed):
    moves = sealed.deal.solution.split()
    brought = {"deal": NAME, "moves": moves, "import_key": "once"}
    game = post(ann, "/games", **brought).json()
    assert post(ann, "/games", **brought).json()["id"] == game["id"]
    assert (game["title"], game["status"]) == ("Practice: Daily, 2 March 2026", "won")
    stored = Game.objects.get()
    assert (stored.deal, stored.source, stored.is_unaided) == (sealed.deal, "brought", False)
    assert ann.table("2026-03-02")["total"] == 0


def test_the_calendar_offers_each_sealed_day_that_is_left_to_play(client, ann, sealed):
    played = hold_challenge(3, 1)
    post_result(played, ann.user, 3)
    seal(played.deal)
    hold_challenge(1, 2), hold_challenge(0, 3)
    assert client.get("/daily/calendar").text.count('href="/deal/daily-') == 2
    page = ann.get("/daily/calendar").text
    assert (page.count("formaction="), "/daily/2026-03-02/practice" in page) == (1, True)


def test_the_calendar_marks_a_day_that_was_made_up(ann, clock):
    post_result(hold_challenge(2), ann.user, 3)
    hold_challenge(1, 1, sealed=True)
    assert "Make up yesterday" in (page := ann.get("/daily/calendar").text)
    assert "Made up" not in page
    ann.post("/daily/2026-03-03/practice")
    assert "3 March ✓Made up" in " ".join(strip_tags(ann.get("/daily/calendar").text).split())
