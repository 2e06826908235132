"""Several processes, each with its own connection, doing the same thing at the same moment."""

import contextlib

import pytest
from django.core.management import call_command

from games.core.errors import Conflict
from games.play.models import Deal, Game
from games.tournaments import members, running
from games.tournaments.models import Round, Tournament
from tests.races.test_rooms import together
from tests.support.tournaments import run_chores

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_round_is_started_scored_and_repeated_once(host, ada, ben, cy, clock):
    event = host.organise(ada, ben, starts_at="2030-05-03T13:00Z", weekly=True)
    clock.shift(3600)

    def start():
        with contextlib.suppress(Conflict):
            running.start(event)

    def join():
        members.join(event, cy.user)

    together(run_chores, run_chores, start, join, join)
    assert [model.objects.count() for model in (Round, Game, Tournament)] == [1, 3, 2]
    assert Deal.objects.filter(in_pool=False).count() == 1
    clock.shift(5)
    ada.play(event, 3)
    ben.play(event, 1)
    clock.shift(20 * 60)
    together(run_chores, run_chores, lambda: running.end(event))
    assert ada.points(event) == {"ada": 2, "ben": 1, "cy": 0}
    assert ada.get(event)["status"] == "between"
    call_command("audit")
