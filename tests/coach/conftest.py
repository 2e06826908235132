import pytest
from django.test import Client

from games.accounts.models import User
from tests.support.coach import answer_all, staff_the_queues


class Caller(Client):
    """Calls the API in this process, as a player or, with no name, as a guest."""

    def __init__(self, name=None, address="192.0.2.1"):
        super().__init__(REMOTE_ADDR=address)
        self.user = name and User.objects.create_user(name)
        if name:
            self.force_login(self.user)

    def send(self, path, **body):
        return self.post(f"/api/v1{path}", body, content_type="application/json")

    def new_game(self, **options):
        return self.send("/games", **options).json()["id"]

    def job(self, response):
        return self.get(f"/api/v1/coach/jobs/{response.json()['id']}").json()

    def answer(self, path, **body):
        """Asks, does a worker's part, and returns the result."""
        response = self.send(path, **body)
        assert response.status_code == 200, response.json()
        answer_all(response.json()["kind"])
        job = self.job(response)
        assert job["status"] == "done", job
        return job["result"]


@pytest.fixture
def caller(db):
    return Caller


@pytest.fixture
def owner(caller):
    return caller("odile")


@pytest.fixture
def guest(caller):
    return caller()


@pytest.fixture
def staffed(db):
    staff_the_queues()
