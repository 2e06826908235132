import pytest
from django.test import Client

from games.accounts.models import User
from tests.support.accounts import PASSWORD


@pytest.fixture
def ann(db):
    return User.objects.create_user("Ann", password=PASSWORD)


@pytest.fixture
def owner(ann):
    client = Client()
    client.force_login(ann)
    return client


@pytest.fixture
def outsider(db):
    client = Client()
    client.force_login(User.objects.create_user("Bob", password=PASSWORD))
    return client
