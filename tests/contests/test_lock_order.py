"""Every two writes that share rows, crossed at each moment at which they could deadlock.

Each write is first run alone, to learn which rows it locks and when. Then one is stopped while
it holds some of another's rows, the other runs until it waits, and both are let go.
"""

import contextlib
import re
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from copy import deepcopy
from itertools import combinations_with_replacement
from types import SimpleNamespace

import pytest
import time_machine
from django.db import connection, connections, transaction
from django.test import Client
from django.utils import timezone

from games.accounts.models import User
from games.contests import chores as round_chores
from games.core.errors import Refused
from games.daily.attempts import create_attempt
from games.moderation import decisions
from games.play import chores as play_chores
from games.play.models import Game
from games.players.deletion import delete_account
from games.races.models import Race
from tests.support.accounts import PASSWORD, link_from, sign_in, sign_up
from tests.support.clubs import Person, club_of
from tests.support.dailies import hold_challenge, post_result
from tests.support.deals import stock_deal
from tests.support.guests import new_guest
from tests.support.play import act
from tests.support.races import until_first_home

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="set TEST_DATABASE=postgresql"),
]

LOCKING = re.compile(r"^\s*(UPDATE|DELETE)|FOR (NO KEY )?UPDATE|DO UPDATE")


def build_world(clock):
    """Four players who share two clubs, their tournaments, four races and the daily."""
    ada, ben, cy = Person("ada"), Person("ben"), Person("cy")
    guest = Person(user=new_guest().user)
    cy.user.set_password(PASSWORD)
    cy.user.save()
    cy = Person(user=cy.user)
    deals = [stock_deal(1) for _ in range(12)]
    opening = until_first_home(deals[0].solution.split())
    world = SimpleNamespace(
        ada=ada, ben=ben, cy=cy, guest=guest, staff=User.objects.create(username="staff")
    )

    def play(player, contest, *then):
        act(world.game(player, contest), *opening, *then)

    def race(*players):
        made = players[0].do("/races")["id"]
        for player in players:
            player.do(f"/races/{made}/join")
        return made

    def evening(club):
        made = ada.do("/tournaments", name="Evening", club=club.pk)["id"]
        for player in (ada, ben, guest):
            player.do(f"/tournaments/{made}/join")
        for number in (1, 2):
            ada.do(f"/tournaments/{made}/start-round")
            clock.shift(5)
            for player in (ada, ben, guest):
                play(player, f"{made}-{number}", *["resign"] * (number == 1 or player is not guest))
        return made

    world.game = lambda player, key: Game.objects.get(player=player.user, contest=key).pk
    world.private, world.listed = (club_of(ada, ben, guest, listed=each) for each in (False, True))
    world.event, world.other_event = evening(world.private), evening(world.listed)
    world.past, world.race, world.room = race(ada, ben), race(ada, ben, guest), race(ben, guest)
    for started in (world.past, world.race):
        ada.do(f"/races/{started}/start")
    for player in (ada, ben, ada):
        clock.shift(0.5)
        match = player.do("/quick-match")["match"]
    world.match = match["id"]
    clock.shift(5)
    ada.do(f"/races/{world.past}/end")
    world.sequel = ada.do(f"/races/{world.past}/rematch")["id"]
    for player, key in ((ben, world.match), (ada, world.race), (ben, world.race)):
        play(player, key, "resign")
    post_result(hold_challenge(2, index=1), guest.user, 1)
    world.missed = hold_challenge(1, index=1).key
    challenge = hold_challenge(index=1)
    world.day = challenge.key
    for player in (ada, guest, cy):
        create_attempt(challenge, player.user)
        Game.objects.filter(contest=world.day).update(started_at=timezone.now())
        play(player, world.day)
    world.claiming = Client()
    world.claiming.force_login(guest.user)
    world.claim = sign_in(world.claiming, "cy").url
    world.link = link_from(guest)
    world.staff.is_staff = world.staff.is_superuser = True
    world.staff.save()
    world.reset_link = decisions.give_reset_link(world.staff, ben.user)
    return world


def writes_in(world):
    def browser(client):
        """A copy, as signing in or up changes its cookies."""
        fresh = Client()
        fresh.cookies = deepcopy(client.cookies)
        return fresh

    def call(caller, route, method="post", **body):
        def send():
            ask = getattr(browser(caller), method)
            return ask(f"/api/v1{route}", body, content_type="application/json")

        return send

    def finish(player, key):
        game = world.game(player, key)
        return lambda: act(game, "resign")

    def strike(player, key):
        game = world.game(player, key)
        return lambda: decisions.strike(world.staff, Game.objects.get(pk=game))

    def pass_deadlines():
        # One by one, so that the set-up itself never holds two rows.
        for model in (Game, Race):
            for row in model.objects.filter(finished_at=None).exclude(closes_at=None):
                model.objects.filter(pk=row.pk).update(closes_at=timezone.now())
        play_chores.close_overdue_games()

    def fresh(player):
        return User.objects.get(pk=player.user.pk)

    ada, ben, cy, guest = world.ada, world.ben, world.cy, world.guest
    event, club = f"/tournaments/{world.event}", f"/clubs/{world.private.pk}"
    return {
        "a guest signs in": lambda: browser(world.claiming).post(world.claim),
        "a guest keeps the account": lambda: sign_up(browser(guest), "Cleo"),
        "a guest's link is used": lambda: Client().post(world.link),
        "a guest sets a reminder": lambda: browser(guest).post(
            "/reminder", {"at": "18:00", "time_zone": "UTC"}
        ),
        "a reset link is given": lambda: decisions.give_reset_link(world.staff, fresh(ben)),
        "a reset link is used": lambda: Client().post(
            world.reset_link, {"password1": PASSWORD, "password2": PASSWORD}
        ),
        "an organiser is deleted": lambda: delete_account(fresh(ada)),
        "a member is deleted": lambda: delete_account(fresh(ben)),
        "an organiser is banned": lambda: decisions.ban(world.staff, fresh(ada)),
        "a guest is banned": lambda: decisions.ban(world.staff, world.guest.user),
        "a player is renamed": lambda: decisions.rename(
            world.staff, fresh(ben), old="ben", new="Benno"
        ),
        "staff strike a match": strike(ben, world.match),
        "staff strike a round": strike(guest, f"{world.event}-1"),
        "staff strike a daily": strike(ada, world.day),
        "a daily is finished": finish(ada, world.day),
        "a guest's daily is finished": finish(guest, world.day),
        "a day is made up": lambda: browser(guest).post(f"/daily/{world.missed}/practice"),
        "a match is finished": finish(ada, world.match),
        "a race is finished": finish(guest, world.race),
        "a round is finished": finish(guest, f"{world.event}-2"),
        "deadlines pass": pass_deadlines,
        "rounds are served": round_chores.serve_rounds,
        "a room is joined": call(cy, f"/races/{world.room}/join"),
        "a room is left": call(guest, f"/races/{world.room}/leave"),
        "a room starts": call(ben, f"/races/{world.room}/start"),
        "a race is left": call(guest, f"/races/{world.race}/leave"),
        "a race is ended": call(ada, f"/races/{world.race}/end"),
        "a rematch starts": call(ben, f"/races/{world.past}/rematch"),
        "a round is ended": call(ada, f"{event}/end-round"),
        "a round is extended": call(ada, f"{event}/extend", minutes=1),
        "a tournament is left": call(guest, f"{event}/leave"),
        "a tournament is finished": call(ada, f"{event}/finish"),
        "a player is removed": call(ada, f"{event}/remove", player=guest.user.username),
        "a result is struck": call(ada, f"{event}/strike", player="ben", round=1),
        "a club is joined": call(
            cy, f"/club-invitations/{world.private.invitation}", tournament=world.event
        ),
        "a club is left": call(ada, f"{club}/leave"),
        "a member is removed": call(ada, f"{club}/remove", player=guest.user.username),
        "a private club is renamed": call(ada, club, "patch", name="Friday Circle"),
        "a club is made private": call(ada, f"/clubs/{world.listed.pk}", "patch", listed=False),
        "a club is closed": call(ada, f"{club}/close"),
    }


class Database:
    """A second connection, which sees what is locked and puts every row back."""

    def __init__(self):
        self.connection = connections.create_connection("default")
        self.connection.inc_thread_sharing()
        self.tables = connection.introspection.django_table_names(only_existing=True)
        for table in self.tables:
            self._run(f"CREATE TEMPORARY TABLE saved_{table} AS TABLE {table}")
        with connection.cursor() as cursor:
            keys = {
                table: connection.introspection.get_primary_key_column(cursor, table)
                for table in self.tables
                if self._run(f"SELECT 1 FROM {table} LIMIT 1")
            }
        self._locked = " UNION ALL ".join(
            f"(SELECT '{table}', {key}::text FROM {table} WHERE {key} NOT IN "
            f"(SELECT {key} FROM {table} FOR NO KEY UPDATE SKIP LOCKED))"
            for table, key in keys.items()
        )

    def _run(self, sql):
        with self.connection.cursor() as cursor:
            cursor.execute(sql)
            return cursor.fetchall() if cursor.description else None

    def restore(self):
        steps = [
            f"DELETE FROM {each}; INSERT INTO {each} TABLE saved_{each}" for each in self.tables
        ]
        self._run(f"SET LOCAL session_replication_role = replica; {'; '.join(steps)}")

    def locked_rows(self):
        return frozenset(self._run(self._locked))

    def has_a_waiter(self):
        return bool(self._run("SELECT 1 FROM pg_locks WHERE NOT granted"))

    def close(self):
        self._run("DISCARD TEMP")
        self.connection.close()


def run(write, after_each_lock, *, may_be_refused=True):
    """Returns the error that it ended with, if any."""
    refusals, worst = ((Refused, User.DoesNotExist), 499) if may_be_refused else ((), 399)

    def watch(execute, sql, *rest):
        result = execute(sql, *rest)
        if connection.in_atomic_block and LOCKING.search(sql):
            after_each_lock()
        return result

    try:
        with connection.execute_wrapper(watch), contextlib.suppress(*refusals):
            if (status := getattr(write(), "status_code", 200)) > worst:
                return f"status {status}"
    except Exception as error:
        return repr(error)
    finally:
        connection.close()
    return None


def trace(database, write):
    """The rows that it holds after each statement that locks."""
    database.restore()
    held = []
    assert run(write, lambda: held.append(database.locked_rows()), may_be_refused=False) is None
    return held


def moments(first, second):
    """The steps of the first write at which the second comes to wait at a new place."""
    waits_at = None
    for step, held in enumerate(first):
        before, waits_at = waits_at, next((n for n, rows in enumerate(second) if rows & held), None)
        if waits_at is not None and waits_at != before:
            yield step


def cross(database, threads, first, step, second):
    database.restore()
    steps, paused, go_on = iter(range(10**6)), threading.Event(), threading.Event()

    def pause():
        if next(steps) == step:
            paused.set()
            go_on.wait(30)

    one = threads.submit(run, first, pause)
    assert paused.wait(30)
    other = threads.submit(run, second, lambda: None)
    while not (other.done() or database.has_a_waiter()):
        wait([other], 0.002)
    go_on.set()
    return one.result() or other.result()


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now().replace(hour=12), tick=False) as traveller:
        yield traveller


def failures_of(writes):
    with contextlib.closing(Database()) as database, ThreadPoolExecutor(2) as threads:
        traces = {name: trace(database, write) for name, write in writes.items()}
        assert [name for name, held in traces.items() if not any(held)] == []
        return [
            (first, second, error)
            for first, second in combinations_with_replacement(writes, 2)
            for step in moments(traces[first], traces[second])
            if (error := cross(database, threads, writes[first], step, writes[second]))
        ]


def test_no_two_writes_deadlock(clock):
    assert failures_of(writes_in(build_world(clock))) == []


def test_the_crossing_finds_two_locks_taken_in_opposite_orders():
    ada, ben = (User.objects.create_user(name).pk for name in ("ada", "ben"))

    def lock(*players):
        def write():
            with transaction.atomic():
                for player in players:
                    User.objects.lock(player)

        return write

    failures = failures_of({"one way": lock(ada, ben), "the other": lock(ben, ada)})
    [(*_, error)] = failures
    assert "deadlock" in error
