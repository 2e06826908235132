import pytest
from django.test import Client

from games.accounts.models import User


class Solver:
    """A browser at the puzzles' routes."""

    def __init__(self, client, user):
        self.client, self.user = client, user

    def next(self):
        return self.client.post("/api/v1/puzzles/next").json()

    def look(self, puzzle_id):
        return self.client.get(f"/api/v1/puzzles/{puzzle_id}").json()

    def send(self, puzzle_id, moves, **more):
        moves = moves.split() if isinstance(moves, str) else moves
        path = f"/api/v1/puzzles/{puzzle_id}/moves"
        return self.client.post(path, {"moves": moves, **more}, content_type="application/json")

    def solve(self, puzzle):
        return self.send(puzzle.id, puzzle.solution).json()

    def give_up(self, puzzle_id):
        return self.send(puzzle_id, [], give_up=True).json()


@pytest.fixture
def new_solver(db):
    def make(name=None, client=None):
        if client is None:
            client = Client()
            client.user = User.objects.create_user(name)
            client.force_login(client.user)
        return Solver(client, client.user)

    return make


@pytest.fixture
def ada(new_solver):
    return new_solver("Ada")


@pytest.fixture
def ben(new_solver):
    return new_solver("Ben")
