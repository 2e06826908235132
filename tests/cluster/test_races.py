"""One race over two processes, on PostgreSQL and Redis."""

import contextlib
from concurrent.futures import ThreadPoolExecutor

from django.db import transaction

from games.races.models import Race, Rating, RatingChange, Ticket
from tests.support.programs import eventually
from tests.support.races import (
    column,
    post,
    race_where,
    seated,
    stock_only,
    until_first_home,
    wind_on,
)

WAITING = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"


@contextlib.contextmanager
def meeting_at(rows, site, postgres):
    """Holds a lock until both processes wait for it, so that their transactions truly overlap."""
    with site.database(), transaction.atomic():
        assert list(rows.select_for_update(no_key=True))
        yield
        eventually(lambda: postgres.execute(WAITING).fetchone()[0] >= 2, "two waiters")


def test_a_room_and_its_race_span_processes(cluster, postgres):
    here, there = cluster
    ada, ben, cy = here.player(), there.player(), here.player()
    line = stock_only(here)
    race, [first] = seated(ada, seats=2)
    with ThreadPoolExecutor() as threads, meeting_at(Race.objects.all(), here, postgres):
        joins = {who: threads.submit(who.post, f"/api/v1/races/{race}/join") for who in (ben, cy)}
    answers = {join.result().status_code: who for who, join in joins.items()}
    assert set(answers) == {200, 409}

    rival = answers[200].on(there)
    spectators = [site.visitor().socket(f"/ws/v1/races/{race}") for site in cluster]
    tables = [ada.game_socket(first), rival.game_socket(post(rival, f"/races/{race}/join")["game"])]
    post(ada, f"/races/{race}/start")
    for table in tables:
        table.until(lambda state: state["view"])
    tables[1].play(*until_first_home(line))
    for spectator in spectators:
        now = race_where(spectator, lambda now: now["standings"][0]["cards_home"] == 1)
        assert column(now, "connected") == {rival.name: True, ada.name: True}
        assert now["spectators"] == 2

    tables[1].close()
    race_where(spectators[0], lambda now: not column(now, "connected")[rival.name])
    there.kill()
    post(rival.on(here), f"/races/{race}/leave")
    tables[0].play(*line)
    result = race_where(spectators[0], lambda now: now["status"] == "finished")
    assert column(result, "cards_home") == {ada.name: 104, rival.name: 1}


def test_a_quick_match_is_made_once_and_rated_once(cluster, postgres):
    here, there = cluster
    players = [here.player(), there.player()]
    stock_only(here)
    with here.database():
        Ticket.objects.bulk_create(
            Ticket(player=who.user, since="2000-01-01T00:00Z", asked_at="2100-01-01T00:00Z")
            for who in players
        )

    def seek(who):
        return eventually(lambda: post(who, "/quick-match")["match"], "a match")

    with ThreadPoolExecutor() as threads, meeting_at(Ticket.objects.all(), here, postgres):
        searches = [threads.submit(seek, who) for who in players]
    matches = [search.result() for search in searches]
    [race] = {match["id"] for match in matches}
    wind_on(here, race)

    tables = [who.game_socket(match["game"]) for who, match in zip(players, matches, strict=True)]
    with here.database():
        opening = until_first_home(Race.objects.get().deal.solution.split())
    for table in tables:
        table.play(*opening)
    with meeting_at(Race.objects.all(), here, postgres):
        for table in tables:
            table.send(type="resign", seq=len(opening) + 1)
    assert [table.receive()["status"] for table in tables] == ["resigned", "resigned"]
    with here.database():
        finished = Race.objects.get()
        assert (finished.status, finished.deal.is_public) == ("finished", True)
        assert RatingChange.objects.count() == 2
        assert [rating.matches for rating in Rating.objects.all()] == [1, 1]
    audit = here.run("audit")
    assert audit.returncode == 0, audit.stdout + audit.stderr
