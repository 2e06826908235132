"""The one Round, as a race and as a tournament, on both databases and across two processes."""

import json
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.utils import timezone

from games.contests.audit import differences
from games.engine import History, Move
from games.play.models import Game
from tests.daily.crawler import Received, ask
from tests.daily.test_secrecy import leaks
from tests.support.programs import eventually
from tests.support.races import post, until_first_home
from tests.support.rounds import RaceEvent, TournamentEvent

LIMIT = 20 * 60


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def processes(request, site_factory, redis):
    url = request.getfixturevalue("postgres").new_database() if request.param != "sqlite" else ""
    first = site_factory(DATABASE_URL=url, REDIS_URL=redis.url).start()
    second = first.twin().start()
    yield first, second
    first.close()
    second.close()


@pytest.fixture(params=[RaceEvent, TournamentEvent], ids=["race", "tournament"])
def begin(request, processes):
    """Makes one that is counting down, whose players alternate between the processes."""
    events, logged = [], [len(site.log) for site in processes]

    def start(count=2):
        events.append(request.param(*(processes[n % 2].person() for n in range(count))))
        return events[-1]

    yield start
    for event in events:
        event.end()
        with event.site.database():
            games = Game.objects.filter(pk__in=event.games)
            assert [differences(game) for game in games] == [[]] * len(event.games)
    for site, length in zip(processes, logged, strict=True):
        assert "Traceback" not in site.log[length:], site.log
        assert "deadlock" not in site.log[length:], site.log


@pytest.fixture
def running(begin):
    def start(count=2):
        event = begin(count)
        event.wind(5)
        return event

    return start


def until_over(event):
    eventually(lambda: event.state()["status"] == "finished", "the end")


def play(event, index, *actions):
    table = event.table(index)
    for action in actions:
        table.act("resign") if action == "resign" else table.play(action)
    table.close()


def until_a_move_that_can_be_undone(event):
    history = History(event.deal().opening_position())
    for count, move in enumerate(event.line):
        history = history.play(Move.parse(move))
        if not history.last_step.reveals:
            return event.line[:count], move
    raise AssertionError("Every move turns a card.")


def test_the_cards_come_when_the_countdown_ends_and_all_have_one_clock(begin):
    event = begin()
    tables, feed = [event.table(0), event.table(1)], event.feed(event.players[1].site.visitor())
    assert tables[0].act("move", move="deal")["code"] == "forbidden"
    for table in tables:
        opened = table.until(lambda message: message["view"])
        assert timezone.now() >= event.moment("opens_at")
        assert opened["seconds"] + opened["clock_runs_for"] == pytest.approx(LIMIT)
    feed.until(lambda message: message.get("status") == "running")
    assert timezone.now() - event.moment("opens_at") < timedelta(seconds=10)


def test_it_ends_at_its_deadline_with_nobody_connected(running):
    event = running()
    play(event, 0, event.line[0])
    play(event, 1, *until_first_home(event.line))
    event.wind(LIMIT)
    until_over(event)
    assert (event.column("rank"), event.column("status")) == ([2, 1], ["closed"] * 2)
    assert event.column("stopped_early") == [False, False]


def test_it_ends_in_the_commit_of_its_last_game(running):
    event = running()
    for index in (0, 1):
        assert event.state()["status"] == "running"
        play(event, index, event.line[0], "resign")
    assert event.state()["status"] == "finished"


def test_an_early_end_stops_everyone_at_once(running):
    event = running(10)
    tables = [event.table(index) for index in range(10)]
    opening, quiet = until_a_move_that_can_be_undone(event)
    for table in tables:
        table.play(*opening)

    def keep_moving(table):
        """Returns how all the games stand at the moment that this one is seen to be over."""
        while table.last["status"] == "playing":
            is_out = (table.last["seq"] - len(opening)) % 2
            table.act("undo") if is_out else table.act("move", move=quiet)
        return event.column("status")

    with ThreadPoolExecutor(len(tables)) as threads:
        seen = threads.map(keep_moving, tables)
        eventually(lambda: all(table.last["seq"] > len(opening) + 5 for table in tables))
        assert event.end()["status"] == "finished"
        assert list(seen) == [["closed"] * len(tables)] * len(tables)
    assert event.column("stopped_early") == [True] * len(tables)
    late = tables[0].act("move", move="deal")
    assert "Time is up" not in late.get("message", "")


def test_one_who_never_came_holds_nobody_up(running):
    event = running()
    play(event, 0, event.line[0], "resign")
    assert (event.state()["status"], bool(event.ends_at())) == ("running", True)
    event.wind(60)
    until_over(event)
    assert event.column("status") == ["resigned", "closed"]


def test_one_who_only_reloads_is_not_taken_for_absent(running):
    event = running()
    event.wind(90)
    table = event.table(1)
    play(event, 0, event.line[0], "resign")
    table.close()
    time.sleep(2.5)  # the chore's pace
    assert event.table(1).last["status"] == "playing"


def test_a_decided_one_does_not_wait_for_a_tab_that_was_left_open(running):
    event = running()
    play(event, 1, event.line[0])
    play(event, 0, *event.line)
    left_open = event.table(1)
    assert event.ends_at()
    event.wind(60)
    until_over(event)
    assert left_open.until(lambda message: message["status"] == "closed")
    assert (event.column("rank"), event.column("stopped_early")) == ([1, 2], [False, True])


def test_one_who_can_still_win_is_left_to_think(running):
    event = running()
    play(event, 1, event.line[0])
    play(event, 0, *until_first_home(event.line), "resign")
    event.wind(LIMIT // 2)
    time.sleep(2.5)  # the chore's pace
    assert (event.state()["status"], bool(event.ends_at())) == ("running", False)


def test_one_who_leaves_in_the_countdown_sees_no_card_before_it_ends(begin):
    event = begin()
    post(event.players[1], f"{event.path}/leave")
    table = event.table(1)
    assert table.last["view"] is None
    table.until(lambda message: message["status"] in ("resigned", "closed"))
    assert timezone.now() >= event.moment("opens_at")
    assert event.state()["status"] == "running"


def test_nothing_secret_is_given_out_until_it_ends(running):
    event = running()
    play(event, 0, *event.line[:30], "resign")
    deal, game = event.deal(), event.games[0]

    def found():
        answers = []
        for client in (*event.players, event.site.visitor()):
            feed = event.feed(client)
            feed.until(lambda message: "status" in message)
            answers.append(Received("feed", 101, json.dumps(feed.heard)))
            paths = (event.path, f"/api/v1{event.path}", f"/api/v1/games/{game}/replay")
            answers += [ask(client, "GET", path) for path in paths]
        return {leak for each in answers for leak in leaks(each, deal, [event.id, *event.games])}

    assert (found(), event.seed()) == (set(), None)
    event.end()
    assert found() >= {"seed", "deck"}


def stop_for(event, processes, seconds):
    for site in processes:
        site.kill()
    event.wind(seconds)
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda site: site.start(), processes))


def test_an_outage_that_outlasts_the_clock_does_not_count(running, processes):
    event = running()
    event.wind(LIMIT - 100)
    play(event, 0, event.line[0])
    stop_for(event, processes, 25 * 60)
    tables = [event.table(0), event.table(1)]
    for seq, move in enumerate(until_first_home(event.line)[1:], 2):
        tables[0].send(type="move", seq=seq, move=move)
        # Giving the time back sends a state too, which can come between a move and its answer.
        kept = tables[0].until(lambda told, seq=seq: told["type"] != "state" or told["seq"] == seq)
        assert kept["type"] == "state", kept
    assert (kept["status"], kept["seconds"]) == ("playing", pytest.approx(LIMIT - 100, abs=10))
    resumed = tables[1].last
    if not resumed["clock_runs_for"]:
        resumed = tables[1].receive()
    assert timezone.now() >= event.moment("resumes_at")
    assert resumed["clock_runs_for"] == pytest.approx(100, abs=10)
    assert resumed["seconds"] + resumed["clock_runs_for"] == pytest.approx(LIMIT)
    assert event.column("seconds")[0] == pytest.approx(LIMIT - 100, abs=10)


def test_a_machine_that_slept_gives_the_time_back_before_it_takes_a_move(running, processes):
    event = running()
    table = event.table(0)
    before = table.play(event.line[0])["seconds"]
    try:
        for site in processes:
            site.process.send_signal(signal.SIGSTOP)
        table.send(type="move", seq=2, move=event.line[1])
        time.sleep(7)
    finally:
        for site in processes:
            site.process.send_signal(signal.SIGCONT)
    assert table.until(lambda message: message["seq"] == 2)["seconds"] - before < 2


def test_time_in_which_no_move_could_be_saved_does_not_count(running):
    event = running()
    event.wind(LIMIT - 9)
    table = event.table(0)
    table.play(event.line[0])
    with event.site.database(), transaction.atomic(), connection.cursor() as cursor:
        # On SQLite, the transaction alone keeps every other writer out.
        if connection.vendor == "postgresql":
            cursor.execute("LOCK play_action, races_race, tournaments_round IN EXCLUSIVE MODE")
        table.send(type="move", seq=2, move=event.line[1])
        time.sleep(10)
    eventually(lambda: event.state()["resumes_at"], "the countdown")
    assert event.column("status") == ["playing"] * 2


def test_no_time_is_given_while_another_process_serves_or_after_half_an_hour(running, processes):
    event = running()
    closes_at = event.moment("closes_at")
    processes[0].kill()
    time.sleep(6)
    processes[0].start()
    play(event, 0, event.line[0])
    assert event.moment("closes_at") == closes_at
    stop_for(event, processes, 31 * 60)
    until_over(event)
    assert event.state()["resumes_at"] is None
