"""What is stored and drawn is charged to the address too, since guests are free."""

from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.utils import timezone

from games.accounts.quotas import BYTES_A_MOVE
from games.play import log, pool
from games.play.chores import delete_unused_deals
from games.play.models import Deal
from games.play.practice import numbered_deal
from games.puzzles.models import Puzzle
from tests.support.clubs import Person
from tests.support.dailies import hold_challenge
from tests.support.deals import NUMBERED_WINS, stock_deal, stock_sprint
from tests.support.guests import new_guest

pytestmark = pytest.mark.django_db
WIN = NUMBERED_WINS["1"]


def guest_at(address, name):
    guest = Person(user=new_guest(name).user)
    guest.defaults["REMOTE_ADDR"] = address
    return guest


def test_new_guests_store_no_more_than_their_address_may(settings):
    settings.MOVES_PER_HOUR, settings.MOVES_PER_ADDRESS = 700, 1000
    long_game = Person("Ann").do("/games", deal="1", moves=WIN)["id"]

    def carry_on_until_refused(guest):
        for position in range(len(WIN), 0, -1):
            answer = guest.send(f"/games/{long_game}/carry-on", position=position)
            if answer.status_code != 200:
                return answer.json()["detail"]
        return None

    first, second, third = (guest_at("192.0.2.1", f"Otter {each}") for each in "abc")
    assert carry_on_until_refused(first).startswith("An account can store as much as 700 moves")
    assert carry_on_until_refused(second).startswith("An address can store as much as 1,000 moves")
    while third.send("/games").status_code == 200:
        pass
    hold_challenge()
    assert third.send("/daily/attempt").status_code == 200
    assert guest_at("192.0.2.2", "Stranger").send("/games").status_code == 200


def test_moves_on_a_socket_are_charged_too_and_resigning_is_free(new_site):
    site = new_site(ROUGE_NOIR_RATE_LIMITS="on", ROUGE_NOIR_MOVES_PER_HOUR="120")
    owner = site.player()
    tab = owner.game_socket(owner.new_game(deal="1"))
    tab.play(*WIN[:99])
    refusal = tab.act("move", move=WIN[99])
    assert (refusal["code"], refusal["seq"]) == ("rate_limited", 99)
    assert refusal["message"].startswith("An account can store as much as 120 moves an hour. Try")
    assert tab.act("resign")["status"] == "resigned"


def test_the_default_limit_is_under_thirty_megabytes_at_the_largest_moves(settings):
    if connection.vendor != "sqlite":
        pytest.skip("the figure is SQLite's")

    def stored():
        with connection.cursor() as cursor:
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
            return cursor.fetchone()[0]

    ann = Person("Ann")
    games, before, moves = [ann.do("/games")["id"] for _ in range(4)], stored(), 5000
    for seq in range(1, moves + 1):
        row = (seq, "move", "t10-t9", "x" * 64, 2 * 10**12, 10**7, seq, 50, 20, 5)
        log.insert([(game, *row) for game in games])
    assert 0.8 * BYTES_A_MOVE < (stored() - before) / moves / len(games) <= BYTES_A_MOVE
    assert 1.2 * settings.MOVES_PER_ADDRESS * BYTES_A_MOVE < 27_000_000


def test_one_address_cannot_take_every_sprint(settings):
    for _ in range(settings.STOCK_SIZE):
        stock_sprint()
    answers = [
        guest_at("192.0.2.1", f"Otter {index}").send("/races/computer", format="sprint", level=1)
        for index in range(settings.STOCK_SIZE)
    ]
    assert (answers[-1].status_code, pool.sprint_deals().count()) == (503, 2)
    guest_at("192.0.2.2", "Stranger").do("/races/computer", format="sprint", level=1)


def test_races_and_the_rounds_of_a_tournament_use_up_an_addresss_deals(settings):
    settings.DEALS_PER_ADDRESS = 13
    stock_deal(), stock_deal()
    Person("Ann").do("/tournaments", name="Empty", rounds=12, pace="open")
    Person("Bob").do("/races/computer", level=1)
    for route, body in (("/races/computer", {"level": 1}), ("/tournaments", {"name": "More"})):
        status, reason = Person(f"New {route[1]}").refusal(route, **body)
        assert (status, reason[:34]) == (429, "An address can use 13 secret deals")


@pytest.mark.slow
def test_a_club_of_thirty_meets_no_limit_in_a_busy_hour(settings):
    """Each races a computer twelve times, and plays as many whole games."""
    for _ in range(settings.STOCK_SIZE):
        stock_sprint()
    start = timezone.now()
    members = [guest_at("192.0.2.1", f"Member {index}") for index in range(30)]
    for turn in range(12):
        with time_machine.travel(start + timedelta(minutes=4 * turn), tick=False):
            for member in members:
                race = member.do("/races/computer", format="sprint", level=1)["id"]
                member.do(f"/races/{race}/leave")
                member.do("/games", deal="1", moves=WIN)
                stock_sprint()


def test_a_numbered_deal_that_nothing_uses_is_deleted():
    Person("Ann").do("/games", deal="1")
    Puzzle.objects.create(deal=numbered_deal(2), goal="turn", mu=25, sigma=8)
    pool.add_numbered(3, "standard-1", "easy")
    secret = stock_deal()
    numbered_deal(4), numbered_deal(5)
    with time_machine.travel(timezone.now() + timedelta(hours=1)):
        numbered_deal(5)
        delete_unused_deals()
    assert {deal.number or deal for deal in Deal.objects.all()} == {"1", "2", "3", "5", secret}
