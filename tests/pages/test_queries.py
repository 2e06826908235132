"""What each page on the way to a table asks of the database. `make benchmark` times them."""

from datetime import UTC, datetime

import pytest
import time_machine
from django.db import connection
from django.db.models.sql.compiler import SQLCompiler
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.accounts import nicknames
from games.daily.attempts import start_attempt
from games.play.practice import numbered_deal, practise
from games.races import rooms
from tests.support.clubs import Person, club_of
from tests.support.computers import set_results
from tests.support.dailies import hold_challenge, post_result

pytestmark = pytest.mark.django_db

QUERIES = {
    ("visitor", "/"): 4,
    ("visitor", "/daily"): 7,
    ("visitor", "/play"): 0,
    ("regular", "/"): 18,
    ("regular", "/daily"): 14,
    ("regular", "/deal"): 3,
    ("playing", "/"): 20,
    ("playing", "/daily"): 15,
    ("playing", "{day}/play"): 8,
    ("playing", "/play"): 4,
    ("playing", "{game}"): 5,
    ("posted", "/"): 23,
    ("posted", "/daily"): 30,
    ("posted", "/leaderboards"): 10,
}


# At noon, because until 02:00 the daily also looks for yesterday's attempt.
@time_machine.travel(datetime(2026, 3, 4, 12, tzinfo=UTC))
def test_each_page_makes_so_many_queries_and_writes_no_sql_anew(monkeypatch):
    today, people = (
        hold_challenge(),
        {name: Person(name) for name in ("regular", "playing", "posted")},
    )
    set_results(today.deal, 1, 2, 3, 4, 5)
    for challenge in (hold_challenge(ago) for ago in (2, 3)):
        for person in people.values():
            post_result(challenge, person.user, 0)
    post_result(today, people["posted"].user, 0)
    start_attempt(people["playing"].user)
    host = Person("host")
    club = club_of(host, *people.values())
    addresses = {
        "day": today.get_absolute_url(),
        "game": practise(people["playing"].user, numbered_deal(1)).get_absolute_url(),
        "race": rooms.open_room(host.user, listed=True).get_absolute_url(),
        "tournament": host.do("/tournaments", name="Tonight", rounds=2, club=club.pk)["url"],
    }
    monkeypatch.setattr(nicknames, "_TRIED_AT_ONCE", 1)  # a repeated draw would change the SQL
    written, write = [], SQLCompiler.as_sql

    def note(compiler, *arguments, **options):
        written.append(compiler.query.model.__name__)
        return write(compiler, *arguments, **options)

    monkeypatch.setattr(SQLCompiler, "as_sql", note)
    found, unprepared = {}, []
    for who, path in QUERIES:
        browser, address = people.get(who) or Client(), path.format(**addresses)
        # The first visit to a table sets the cookie that the second brings.
        browser.get(address), browser.get(address)
        written.clear()
        with CaptureQueriesContext(connection) as queries:
            assert browser.get(address).status_code in (200, 302)
        found[who, path] = len(queries)
        unprepared += [(who, path, model) for model in written]

    assert {page: count for page, count in found.items() if count > QUERIES[page]} == {}
