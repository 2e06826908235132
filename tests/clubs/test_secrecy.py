"""Everything that an outsider receives, with a private club on the site."""

import re

from games.accounts.models import User
from games.core.ids import new_id
from tests.daily.crawler import Crawler
from tests.support.deals import stock_deal
from tests.support.programs import eventually

CLUB, TOURNAMENT = "Hidden Circle", "Quiet Evening"
_OURS = "club|tournament|standings"
_CHANGING = re.compile(r'messages=[^;]*|[\w-]{64}|[A-Z][a-z]{2}, \d.* GMT|"now": ?[^,}]*|\n\d+\n')
"""A signed cookie, CSRF tokens, the time, and a compressed answer's length."""


def post(client, route, **body):
    answer = client.post(f"/api/v1{route}", json=body).raise_for_status()
    return answer.json() if answer.content else None


def hold_an_evening(site, organiser, member):
    """A club with a tournament whose first round has been played, and the member's game in it."""
    club = post(organiser, "/clubs", name=CLUB)
    post(member, f"/club-invitations/{club['invitation']}")
    with site.database():
        stock_deal()
        stock_deal(1)  # the daily may take one
    made = post(organiser, "/tournaments", name=TOURNAMENT, club=club["id"], pace="open")
    route = f"/tournaments/{made['id']}"
    post(organiser, f"{route}/start-round")
    game = post(member, f"{route}/begin")["game"]
    socket = member.game_socket(game)
    socket.act("move", move="deal")
    socket.act("resign")
    post(organiser, f"{route}/end-round")
    eventually(lambda: member.get(f"/api/v1{route}").json()["standings"][0]["points"], "points")
    return club, made, game


class NarrowCrawler(Crawler):
    """Asks only about clubs and tournaments."""

    def fill(self, template, choices=None):
        return super().fill(template, choices) if re.search(_OURS, template) else ()


def crawl(client, club, tournament, game, kind=NarrowCrawler):
    values = {"tournament": [tournament], "game": [game], "name": ["member"]}
    values |= {"mode": ["tournament"], "key": [club, tournament], "app_label": ["clubs"]}
    crawler = kind(values | {"": [club]})

    def is_page(template):
        return template.startswith("/admin/clubs/") or not template.startswith(("/admin/", "/api/"))

    return [
        *crawler.pages(client, is_page, ["GET"]),
        *crawler.routes(client),
        *crawler.sockets(client),
    ]


def test_to_an_outsider_a_private_club_is_the_same_as_none(new_site):
    site = new_site()
    organiser, member, staff = map(site.person, ("organiser", "member", "outsider"))
    with site.database():
        User.objects.filter(username="outsider").update(is_staff=True, is_superuser=True)
    club, tournament, game = hold_an_evening(site, organiser, member)
    ids, made_up = (club["id"], tournament["id"]), (new_id(), new_id())
    secrets = [CLUB, TOURNAMENT, club["invitation"], tournament["code"], *ids]

    def told(answers):
        return [
            (answer.request, secret)
            for answer in answers
            for secret in secrets
            if secret in answer.text and secret not in answer.request
        ]

    def about(answers, ids):
        """With the ids taken out, so that two crawls can be compared."""
        return [
            _CHANGING.sub("", re.sub("|".join(ids), "ID", f"{request} {status} {text}"))
            for request, status, text in answers
            if any(each in request for each in ids) and re.search(_OURS, request.split()[1])
        ]

    for outsider, kind in ((site.visitor(), NarrowCrawler), (staff, Crawler)):
        answers = crawl(outsider, *ids, game, kind)
        assert told(answers) == []
        assert [each.request for each in answers if each.status == 500] == []
        assert about(answers, ids) == about(crawl(outsider, *made_up, game), made_up)

    # The same search finds them once it is listed, so it was looking in the right way.
    organiser.patch(f"/api/v1/clubs/{club['id']}", json={"listed": True}).raise_for_status()
    post(member, f"/clubs/{club['id']}/listing", agree=True)
    found = {secret for _, secret in told(crawl(site.visitor(), *ids, game))}
    assert found >= {CLUB, TOURNAMENT, *ids}
    assert club["invitation"] not in found
