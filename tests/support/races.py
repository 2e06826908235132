"""Races on a real server."""

from django.db.models import F
from django.utils import timezone

from tests.support.deals import stock_deal


def post(client, path, **body):
    answer = client.post(f"/api/v1{path}", json=body or None).raise_for_status()
    return answer.json() if answer.content else None


def seated(*players, **options):
    """A room hosted by the first. Returns its id and each player's game."""
    race = post(players[0], "/races", **options)["id"]
    return race, [post(player, f"/races/{race}/join")["game"] for player in players]


def stock_only(site):
    """Leaves only copies of one deal in the pool, and returns the moves that win it.

    There are enough for a race and its rematch, even if the daily takes one.
    """
    from games.play.models import Deal

    with site.database():
        Deal.objects.update(in_pool=False)
        copies = [stock_deal(1, grade="hard") for _ in range(3)]
    return copies[0].solution.split()


def wind_on(site, race_id, by=None):
    """Moves a started race's times back, by default past its countdown.

    The server is not told, so do it while no game socket is open.
    """
    from games.races.models import Race

    with site.database():
        race = Race.objects.get(pk=race_id)
        by = by or race.opens_at - timezone.now()
        times = {"opens_at": F("opens_at") - by, "closes_at": F("closes_at") - by}
        race.deal.games.update(**times, started_at=F("started_at") - by)
        Race.objects.filter(pk=race_id).update(**times)


def running(*players):
    """A race that is open now. Returns its id, each player's game, and a winning line."""
    site = players[0].site
    line = stock_only(site)
    race, games = seated(*players)
    post(players[0], f"/races/{race}/start")
    wind_on(site, race)
    return race, games, line


def until_first_home(line):
    """The start of a line, up to and including the first move that sends a card home."""
    return line[: 1 + next(i for i, move in enumerate(line) if "-f" in move or "-s" in move)]


def column(race, field):
    return {entry["player"]: entry[field] for entry in race["standings"]}


def race_where(socket, condition):
    """The next message about the race that meets `condition`."""
    return socket.until(lambda message: message["type"] == "race" and condition(message))
