"""Playing a tournament in the test's own process."""

from django.test import Client

from games.accounts.models import ApiToken, User
from games.contests.chores import end_deserted_rounds, end_overdue_rounds, serve_rounds
from games.play.models import Game
from games.play.state import GameState
from games.tournaments import chores
from tests.support.play import act


class Player:
    """Calls the API as a browser does or, with `token`, as a program."""

    def __init__(self, name, token=False, client=None):
        self.name = name
        self.user = User.objects.filter(username=name).first() or User.objects.create_user(name)
        headers = {"Authorization": f"Bearer {ApiToken.issue(self.user)}"} if token else {}
        self.client = client or Client(headers=headers)
        if not (token or client):
            self.client.force_login(self.user)

    def call(self, path, **body):
        url = f"/api/v1/tournaments/{path}".removesuffix("/")
        return self.client.post(url, body or "", content_type="application/json")

    def post(self, path, **body):
        answer = self.call(path, **body)
        assert answer.status_code in (200, 204), answer.content
        return answer.json() if answer.content else None

    def refused(self, path, **body):
        answer = self.call(path, **body)
        return answer.status_code, answer.json()["detail"]

    def get(self, path):
        answer = self.client.get(f"/api/v1/tournaments/{path}")
        assert answer.status_code == 200, answer.content
        return answer.json()

    def organise(self, *players, **options):
        tournament = self.post("", **{"name": "Thursday night", "rounds": 2, **options})["id"]
        for player in players:
            player.post(f"{tournament}/join")
        return tournament

    def points(self, tournament):
        return {row["player"]: row["points"] for row in self.get(tournament)["standings"]}

    def game(self, tournament):
        return Game.objects.get(pk=self.get(tournament)["my_game"])

    def play(self, tournament, cards, *then):
        """Follows the deal's winning line until so many cards are home, with at least one move."""
        game = self.game(tournament)
        decision = act(game.pk, *line_to(game.deal, cards), *then)
        assert isinstance(decision, GameState), decision


def line_to(deal, cards):
    from games.engine import Move
    from games.play.models import position_after

    position, moves = position_after(deal.rules, deal.deck, deal.prefix), []
    for move in deal.solution.removeprefix(deal.prefix).split():
        position = position.play(Move.parse(move))
        moves.append(move)
        if position.cards_home >= cards:
            break
    return moves


def run_chores():
    """What a running server would do now."""
    serve_rounds()
    end_overdue_rounds()
    end_deserted_rounds()
    chores.start_rounds()
    chores.repeat_tournaments()
