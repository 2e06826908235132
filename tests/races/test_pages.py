import re

import pytest
import segno
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import escape, strip_tags

from games.accounts.models import User
from games.contests.ratings import Estimate
from games.play.models import Game
from games.play.modes import Place
from games.races import views
from games.races.models import Rating
from tests.support.accounts import force_sign_in


@pytest.mark.parametrize("page", ["/races/", "/races/ghost/", "/watch/"])
@pytest.mark.parametrize("key", ["b" * 14, "%00" + "b" * 13, "é"])
def test_an_unknown_address_is_not_found(db, client, page, key):
    assert client.get(page + key).status_code == 404


def test_no_page_of_a_running_race_holds_its_secrets(ada, race, line, client):
    ada.act(race, *line)
    game, staff = ada.game(race), User.objects.create_superuser("staff")
    seen = [client.get(path) for path in (f"/races/{race}", "/races", f"/races/ghost/{game.pk}")]
    force_sign_in(client, staff)
    seen += [client.get(f"/admin/races/race/{path}") for path in ("", f"{race}/change/")]
    assert [answer.status_code for answer in seen] == [200, 200, 403, 200, 200]
    for secret in (game.deal.seed, game.deal.deck[:11], line[0]):
        assert not any(secret in answer.text for answer in seen)


def test_a_ghost_race_is_its_players_own_page(ada, ben, client, clock):
    ghost, other = (Game.objects.get(pk=ada.post("/games")["id"]) for _ in range(2))
    for game in (ghost, other):
        ada.act_in(game, "resign")
    mine = ben.post(f"/ghosts/{ghost.pk}/race")
    assert client.get(mine["url"]).status_code == 302
    client.force_login(ada.user)
    assert client.get(mine["url"]).status_code == 403
    client.force_login(ben.user)
    assert client.get(f"/races/ghost/{other.pk}/{mine['id']}").status_code == 404
    clock.shift(5)
    ben.act_in(Game.objects.get(pk=mine["id"]), "resign")
    assert client.get(mine["url"]).context["game"]["place"]["joint"]


def test_my_rating_is_on_every_page_of_the_table(ada, ben, cy, client, monkeypatch):
    monkeypatch.setattr(views, "RATINGS_PER_PAGE", 1)
    for points, player in enumerate((cy, ben, ada)):
        Rating.objects.create(player=player.user, **Estimate(points=points)._asdict())
    client.force_login(ben.user)
    for page, names in (("x", ["ada", "ben"]), ("2", ["ben"]), ("99", ["ben", "cy"])):
        rows = client.get("/leaderboards/ratings", {"page": page}).context["rows"]
        assert [row.player for row in rows] == names


def test_each_format_has_its_table_and_a_new_rating_is_marked(ada, ben, client):
    Rating.objects.create(player=ada.user, format="sprint", **Estimate()._asdict())
    sprints = client.get("/leaderboards/ratings", {"format": "nonsense"})
    assert [row.player for row in sprints.context["rows"]] == ["ada"]
    assert 'class="provisional"' in sprints.text
    Rating.objects.create(player=ben.user, **Estimate(matches=10)._asdict())
    full = client.get("/leaderboards/ratings")
    assert [row.player for row in full.context["rows"]] == ["ben"]
    assert 'class="provisional"' not in full.text
    assert client.get("/leaderboards/ratings?format=sprint").context["rows"][0].player == "ada"


def test_the_ratings_offer_programs_only_when_one_is_rated(ada, ben, client):
    def tabs(query=""):
        page = client.get(f"/leaderboards/ratings{query}").text
        return re.findall(r">(People|Programs|Sprints|Full games)</a>", page)

    assert tabs() == []
    assert tabs("?players=programs") == ["People", "Programs"]
    Rating.objects.create(player=ada.user, **Estimate()._asdict())
    assert tabs() == ["Sprints", "Full games"]
    Rating.objects.create(
        player=ben.user, among="programs", format="sprint", **Estimate()._asdict()
    )
    assert tabs() == ["People", "Programs", "Sprints", "Full games"]


@pytest.mark.parametrize(
    ("host", "site_url", "origin"),
    [
        ("localhost:8000", "http://club.example:8080", "http://club.example:8080"),
        ("192.168.1.5:8000", "", "http://192.168.1.5:8000"),
    ],
)
def test_an_invitation_holds_an_address_that_a_phone_can_reach(
    ada, client, settings, host, site_url, origin
):
    settings.SITE_URL, settings.ALLOWED_HOSTS = site_url, ["*"]
    path = f"/races/{ada.room(format='sprint')}"
    page = client.get(path, headers={"host": host}).text
    code = segno.make_qr(origin + path, error="m").svg_data_uri(light="#fff", omitsize=True)
    assert escape(code) in page
    tags = dict(re.findall(r'property="og:(\w+)" content="(.*)"', page))
    assert (tags["url"], tags["title"]) == (origin + path, "ada’s race")
    assert "sprint" in tags["description"]
    assert tags["image"] == origin + static("img/site/preview.jpg")
    assert finders.find("img/site/preview.jpg")


def test_no_qr_code_sends_a_phone_to_itself(ada, client, settings):
    settings.ALLOWED_HOSTS = ["*"]
    page = client.get(f"/races/{ada.room()}", headers={"host": "127.0.0.1:8000"}).text
    assert 'class="qr-code"' not in page
    assert "--host 0.0.0.0" in page


@pytest.mark.parametrize(
    ("people", "outcomes", "words"),
    [
        (1, ["lost"], "Lost to level 1"),
        (1, ["beaten", "beaten", "tied"], "Beat levels 1 and 2 Tied with level 3"),
        (2, ["lost"], "1st of 2 Lost to level 1"),
    ],
)
def test_a_listed_place_says_how_it_went_against_computers(people, outcomes, words):
    computers = [{"level": level, "outcome": each} for level, each in enumerate(outcomes, 1)]
    place = Place(rank=1, of=people, joint=False, decided_by=None, final=True, computers=computers)
    html = render_to_string("play/_result.html", {"game": {"place": place, "status": "won"}})
    assert " ".join(strip_tags(html).split()) == words
    assert "success" not in html or "beaten" in outcomes
