"""What each page on the way to a table asks of the database. `make benchmark` times them."""

from datetime import UTC, datetime

import pytest
import time_machine
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.play.practice import numbered_deal, practise
from games.races import rooms
from tests.support.clubs import Person, club_of
from tests.support.computers import set_results
from tests.support.dailies import hold_challenge, post_result
from tests.support.guests import new_guest
from tests.support.steps import needs_sqlite, steps_of

pytestmark = pytest.mark.django_db

MOST_QUERIES = 6
PAGES = {
    "visitor": ["/", "/daily", "/play"],
    "regular": ["/", "/daily", "/deal", "/races", "{race}", "{tournament}"],
    "playing": ["/", "/daily", "{day}/play", "/play", "{game}"],
    "posted": ["/", "/daily"],
    "guest": ["/", "/daily"],
}


# Until 02:00, yesterday's attempt can still be finished.
@pytest.mark.parametrize("hour", [1, 12])
def test_no_page_makes_more_than_six_queries_even_on_a_first_visit(hour):
    with time_machine.travel(datetime(2026, 3, 4, hour, tzinfo=UTC)):
        people, addresses = a_site_with_a_past()
        Client().get("/races")  # its ghosts are chosen for everyone, once in ten minutes
        found = {}
        for who, paths in PAGES.items():
            browser = people.get(who) or Client()
            for path in paths:
                for visit in ("first", "second"):
                    with CaptureQueriesContext(connection) as queries:
                        assert browser.get(path.format(**addresses)).status_code in (200, 302)
                    found[who, path, visit] = len(queries)

    assert {page: count for page, count in found.items() if count > MOST_QUERIES} == {}


@needs_sqlite
@pytest.mark.parametrize("path", ["/", "/daily"])
def test_a_page_never_reads_everyones_games_on_a_deal(path):
    people, _ = a_site_with_a_past()
    with CaptureQueriesContext(connection) as queries:
        people["posted"].get(path)
    with connection.cursor() as cursor:
        plans = [cursor.execute(f"EXPLAIN QUERY PLAN {q['sql']}").fetchall() for q in list(queries)]
    assert [step for plan in plans for *_, step in plan if "play_game_deal_id" in step] == []


@needs_sqlite
@pytest.mark.parametrize("path", ["/", "/daily", "/daily/calendar", "/players/posted"])
def test_a_page_does_no_more_work_as_the_site_grows_old(path):
    people, _ = a_site_with_a_past()
    hold_challenge(40, sealed=True)
    young = steps_of(lambda: people["posted"].get(path))
    for ago in range(41, 70):
        hold_challenge(ago, sealed=True)
    assert steps_of(lambda: people["posted"].get(path)) <= young + 20


def a_site_with_a_past():
    today = hold_challenge()
    people = {name: Person(name) for name in ("regular", "playing", "posted")}
    set_results(today.deal, 1, 2, 3, 4, 5)
    for challenge in (hold_challenge(ago) for ago in (2, 3)):
        for person in people.values():
            post_result(challenge, person.user, 0)
    post_result(today, people["posted"].user, 0)
    assert people["playing"].post(f"{today.get_absolute_url()}/start").status_code == 302
    host = Person("host")
    club = club_of(host, *people.values())
    people["guest"] = new_guest()
    post_result(today, people["guest"].user, 0)
    return people, {
        "day": today.get_absolute_url(),
        "game": practise(people["playing"].user, numbered_deal(1)).get_absolute_url(),
        "race": rooms.open_room(host.user, listed=True).get_absolute_url(),
        "tournament": host.do("/tournaments", name="Tonight", rounds=2, club=club.pk)["url"],
    }
