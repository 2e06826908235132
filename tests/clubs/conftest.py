from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.clubs import Person, club_of
from tests.support.guests import new_guest


@pytest.fixture
def ann(db):
    return Person("Ann")


@pytest.fixture
def bob(db):
    return Person("Bob")


@pytest.fixture
def zoe(db):
    return Person("Zoë O'Neill")


@pytest.fixture
def guest(db):
    return Person(user=new_guest().user)


@pytest.fixture
def club(ann, bob):
    """Private. Ann organises it, and Bob is a member."""
    return club_of(ann, bob)


@pytest.fixture
def tomorrow():
    return (timezone.now() + timedelta(1)).isoformat()
