import json

import pytest

from games.clubs.models import Club
from games.engine import view_of
from games.tournaments.models import Round
from tests.daily.crawler import Crawler, Received, ask
from tests.daily.test_secrecy import browser_of, leaks
from tests.support.races import post, stock_only


def follow(client, event):
    return client.socket(f"/ws/v1/standings/tournament/{event}")


def heard(feed, kind, condition):
    return feed.until(lambda message: message["type"] == kind and condition(message))


@pytest.mark.parametrize("processes", [1, 2])
def test_the_feed_carries_players_through_an_extension_and_a_restart(new_site, processes, request):
    site, other = request.getfixturevalue("cluster") if processes == 2 else [new_site()] * 2
    line, ada, ben = stock_only(site), site.player("ada"), other.player("ben")
    event = post(ada, "/tournaments", name="Evening", rounds=1)["id"]
    feeds, screen = [follow(ada, event), follow(ben, event)], follow(other.visitor(), event)
    for player in (ada, ben):
        post(player, f"/tournaments/{event}/join")
    post(ada, f"/tournaments/{event}/start-round")
    games = [heard(feed, "me", lambda me: me["game"])["game"] for feed in feeds]
    assert games[1] not in json.dumps(feeds[0].heard)
    heard(screen, "tournament", lambda state: state["status"] == "running")
    table = ada.on(other).game_socket(games[0])
    assert table.play(*line[:40])["clock_runs_for"] < 20 * 60
    heard(screen, "round", lambda round: round["playing"] == 1)
    heard(feeds[0], "me", lambda me: me["result"]["rank"] == 1)
    assert "me" not in {message["type"] for message in screen.heard}
    post(ada, f"/tournaments/{event}/extend", minutes=1)
    extended = table.receive()
    assert extended["seconds"] + extended["clock_runs_for"] == pytest.approx(21 * 60)

    site.restart()
    ben.game_socket(games[1]).play(line[0])
    for player, game in zip((ada, ben), games, strict=True):
        player.game_socket(game).act("resign")
    state = heard(follow(ben, event), "tournament", lambda state: state["status"] == "finished")
    assert [(row["player"], row["points"]) for row in state["standings"]] == [
        ("ada", 2),
        ("ben", 1),
    ]
    assert site.run("audit").returncode == 0


def test_nothing_secret_is_given_out_even_to_an_organiser_who_plays(site):
    line, host, ada = stock_only(site), site.player(), site.player()
    event = post(host, "/tournaments", name="Secret", rounds=1, pace="open")["id"]
    post(host, f"/tournaments/{event}/join")
    post(host, f"/tournaments/{event}/start-round")
    game = post(ada, f"/tournaments/{event}/begin")["game"]
    table = ada.game_socket(game)
    with site.database():
        deal = Round.objects.get(tournament=event).deal
    assert table.last["view"] == view_of(deal.opening_position())
    table.play(*line[:30])
    table.act("resign")
    crawler = Crawler({"tournament_id": [event], "number": [1], "game_id": [game], "": [game]})

    def is_about_it(template):
        return "tournament_id" in template or "game_id" in template

    def gather():
        feed = follow(host, event)
        heard(feed, "me", lambda me: me["organiser"])
        pages = crawler.pages(browser_of(host), is_about_it, ["GET"])
        return [*pages, Received("feed", 101, json.dumps(feed.heard))]

    received = gather()
    assert f"GET /api/v1/tournaments/{event}/rounds/1 " in [each.request for each in received]
    for answer in received:
        assert answer.status != 500, answer.request
        assert leaks(answer, deal, [game, event]) == [], answer.request
        assert game in answer.request or game not in answer.text, answer.request
    assert leaks(ask(ada, "GET", f"/api/v1/games/{game}/replay"), deal, [game]) == []
    post(host, f"/tournaments/{event}/end-round")
    found = {leak for answer in gather() for leak in leaks(answer, deal, [game])}
    assert found >= {"seed", "deck", "line"}, "the same search finds them once they are public"


def test_only_members_follow_a_private_clubs_tournament(site):
    host, ada, outsider = site.player(), site.player(), site.player()
    with site.database():
        club = Club.objects.create(name="The Attic")
        club.memberships.create(player=host.user, organiser=True)
        club.memberships.create(player=ada.user)
    event = post(host, "/tournaments", name="Ours", club=club.pk)["id"]
    for client in (outsider, site.visitor()):
        assert follow(client, event).close_code() == 4404
    feed = follow(ada, event)
    heard(feed, "tournament", lambda state: state["club"]["name"] == "The Attic")
    post(ada, f"/clubs/{club.pk}/leave")
    assert feed.close_code() == 4404
