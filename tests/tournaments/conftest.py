from datetime import UTC, datetime

import pytest
import time_machine

from tests.support.deals import stock_deal
from tests.support.tournaments import Player


@pytest.fixture
def clock(db):
    with time_machine.travel(datetime(2030, 5, 3, 12, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture
def deals(db):
    return [stock_deal(index) for index in range(4)]


@pytest.fixture
def host(clock, deals):
    return Player("host")


@pytest.fixture
def ada(clock):
    return Player("ada")


@pytest.fixture
def ben(clock):
    return Player("ben")


@pytest.fixture
def cy(clock):
    return Player("cy")


@pytest.fixture
def start(host, clock):
    """Starts the next live round, and runs its countdown out."""

    def start_round(tournament):
        host.post(f"{tournament}/start-round")
        clock.shift(5)
        return tournament

    return start_round


@pytest.fixture
def running(host, ada, ben, cy, start):
    """The first of two live rounds, for Ada, Ben and Cy."""
    return start(host.organise(ada, ben, cy))
