"""Everything that a player, an outsider and staff receive before a day is sealed."""

import json
import re
from collections import Counter
from datetime import timedelta

import httpx
from django.db import transaction

from games.accounts.models import User
from games.coach.models import Job, Question
from games.daily.models import ReservedDeal
from games.engine import Move, view_of
from games.play import pool
from games.play.models import Deal, Game
from games.play.submitting import end_game
from tests.daily.crawler import Crawler, Received, ask
from tests.support.coach import answer_all, staff_the_queues
from tests.support.computers import set_results
from tests.support.dailies import hold_challenge, post_result
from tests.support.deals import stock_deal
from tests.support.play import seal

CARD = re.compile(r"\b[A2-9TJQK][CSHD]\b")
MOVE = re.compile(r"\bt\d+-(?:t\d+|f\d|s)\b")
CSRF = "c" * 32
COMPUTERS_MS = 654_321
COMPUTERS = re.compile(
    r'654\.?321|"(?:beaten|tied|lost)"|"level_beaten": ?\d|"sprint_level": ?[2-5]|Beat computer'
    r'|id="computers"'
)
"""Their results, or anything worked out from them."""


def runs(items, length):
    return {tuple(items[start : start + length]) for start in range(len(items) - length + 1)}


def leaks(received, deal, games=()):
    """An answer about one of `games` may name no card or move; any other, none of the deal's."""
    cards, moves = CARD.findall(received.text), MOVE.findall(received.text)
    deck, line = deal.deck.split(), MOVE.findall(deal.solution)
    about_a_game = any(game in received.request for game in games)
    found = {
        "seed": deal.seed in received.text.lower(),
        "deck": runs(cards, 5) & (runs(deck, 5) | runs(deck[::-1], 5)),
        "line": runs(moves, 4) & runs(line, 4),
        "cards or moves": about_a_game and cards + moves,
    }
    return [kind for kind, leaked in found.items() if leaked]


def browser_of(client):
    """The same player with a session in place of a token."""
    browser = client.site.visitor()
    browser.cookies = httpx.Cookies(
        {"rouge_noir_csrf": CSRF, "rouge_noir_session": client.session_key()}
    )
    browser.headers["X-CSRFToken"] = CSRF
    return browser


def play_and_listen(player, deal):
    """Deals twice and errs in every way. Each message must hold just the cards then in view."""
    game = player.post("/api/v1/daily/attempt").json()["id"]
    socket, position = player.game_socket(game), deal.opening_position()
    for _ in range(2):
        socket.act("undo")
        socket.act("move", move="t1-s")
        socket.act("hint")
        socket.ask(type="move", seq=99, move="deal")
        for message in socket.heard:
            assert message.pop("view") == view_of(position)
            assert not CARD.search(json.dumps(message)), message
            assert not leaks(Received("", 101, json.dumps(message)), deal)
        seq = socket.last["seq"]
        socket.heard.clear()
        socket.ask(type="move", seq=seq + 1, move="deal")
        position = position.play(Move.parse("deal"))
    return game, view_of(position)


def review_early(player, deal):
    """Posts part of a game and has it judged. Gives the game, its job and the cards shown."""
    with player.site.database():
        staff_the_queues()
        game = post_result(hold_challenge(), player.user, 3).game
    job = player.post(f"/api/v1/games/{game.pk}/coach/judgement").json()["id"]
    with player.site.database():
        answer_all(Question.JUDGEMENT)
        stored = json.dumps(Job.objects.values("deck", "result").get(pk=job))
    moves = map(Move.parse, deal.solution.split()[: game.moves])
    shown = Counter(CARD.findall(json.dumps(view_of(deal.opening_position().play_all(moves)))))
    assert Counter(CARD.findall(stored)) == shown
    return game.pk, job, shown


def is_review_of(game, job, received):
    paths = (f"/games/{game}/review ", f"/games/{game}/coach/judgement ", f"/coach/jobs/{job} ")
    return received.status == 200 and any(path in received.request for path in paths)


def test_nothing_secret_is_given_out_until_the_day_is_sealed(new_site):
    site = new_site(ROUGE_NOIR_LOG_LEVEL="debug")
    player, winner, poster, staff = map(site.player, ("ann", "bob", "cleo", "staff"))
    with site.database():
        User.objects.filter(username="staff").update(is_staff=True, is_superuser=True)
        challenge = hold_challenge()
        stock_deal(1)
        ReservedDeal.objects.create(slot=0, deal=pool.draw())
        stock_deal(2)
        deal, *unused = Deal.objects.order_by("pk")
        set_results(deal, 3, 8, 15, 90, 104, ms=COMPUTERS_MS)
        won = post_result(challenge, winner.user, 104)
    with site.database(), transaction.atomic():  # or the server would close yesterday's game
        yesterday = hold_challenge(1, 3)
        reviewed = post_result(yesterday, winner.user, 5).game_id
        seal(yesterday.deal)
    playing, view = play_and_listen(player, deal)
    posted, job, shown = review_early(poster, deal)
    games, day = [playing, won.game_id, posted], str(challenge.day)
    crawler = Crawler(
        {
            "day": [day, str(challenge.day + timedelta(1))],
            "period": [day, "all"],
            **dict.fromkeys(("number", "deal"), (*games, f"daily-{day}")),
            "name": ["ann", "bob", "cleo"],
            "job_id": [job],
            "object_id": [*games, job, day, deal.pk, unused[0].pk],
            "app_label": ["daily", "play", "coach"],
            "": games,
        }
    )

    def is_page(template):
        return not template.startswith(("/admin/", "/api/"))

    def is_admin(template):
        return template.startswith(("/admin/daily/", "/admin/play/", "/admin/coach/"))

    received = [
        *crawler.pages(site.visitor(), is_page, ["GET"]),
        *crawler.pages(browser_of(staff), is_admin, ["GET"]),
        *crawler.routes(site.visitor()),
        *crawler.sockets(site.visitor()),
    ]

    def crawl_as(client):
        browser = browser_of(client)
        answers = [*crawler.pages(browser, is_page), *crawler.routes(client)]
        assert browser.get("/games").status_code == 200, "the crawl stayed signed in"
        return answers

    received += crawl_as(player)
    to_the_winner, to_the_poster = crawl_as(winner), crawl_as(poster)
    for path in (f"/games/{posted}/review", f"/api/v1/coach/jobs/{job}"):
        received.append(ask(browser_of(staff), "GET", path))
    received.append(ask(staff, "POST", f"/api/v1/games/{posted}/coach/judgement"))

    # A player's own review is the one answer with cards in it, and those are the cards shown.
    review = [each for each in to_the_poster if is_review_of(posted, job, each)]
    cards = [Counter(CARD.findall(each.text)) for each in review]
    assert [each for each in cards if each] == [shown]
    assert len([each for each in review if '"chances"' in each.text]) == 2
    assert [each.request for each in review if "seed" in leaks(each, deal)] == []
    to_the_winner = [each for each in to_the_winner if not is_review_of(won.game_id, "", each)]
    to_posters = to_the_winner + [each for each in to_the_poster if each not in review]
    for heard in crawler.sockets(player):
        if heard.request == f"socket /ws/v1/games/{playing}":
            assert json.loads(heard.text)["view"] == view
        else:
            received.append(heard)
    received.append(Received(f"the log of {playing}", 200, site.log))

    def tell_of_computers(answers):
        return [each.request for each in answers if COMPUTERS.search(each.text)]

    assert tell_of_computers(received) == [], "only a player who has posted may know"
    assert tell_of_computers(to_the_winner)
    asked = "GET /api/v1/daily/suggestions "
    text = next(each.text for each in to_the_winner if each.request == asked)
    assert reviewed in text, "what is offered after posting was searched too"
    files = [each for each in received + to_posters if f"/{day}/games" in each.request]
    assert {each.status for each in files if each.request.startswith("GET")} == {403}
    yesterdays_file = ask(winner, "GET", f"/daily/{yesterday.day}/games")
    assert reviewed in yesterdays_file.text
    assert [game for game in games if game in yesterdays_file.text] == []
    received.append(yesterdays_file)
    for answer in received + to_posters:
        assert answer.status != 500, answer.request
        if any(secret in answer.request for secret in (*games, job)):
            assert '"chances"' not in answer.text, answer.request
        if "/api/v1/games/" in answer.request:
            assert answer.status != 422, f"{answer.request} never reached the game"
        assert leaks(answer, deal, [*games, job]) == [], answer.request
        assert [leak for other in unused for leak in leaks(answer, other)] == [], answer.request
        if "/admin/" not in answer.request:
            assert unused[0].fingerprint not in answer.text, answer.request
    with site.database():
        on_the_deal = Game.objects.filter(deal__deck=deal.deck)
        assert sorted(on_the_deal.values_list("pk", "watch_key")) == sorted((g, "") for g in games)
        end_game(playing, "close")
        seal(deal)

    # The same search finds each secret once it is public, so it was looking in the right way.
    after = [ask(site.visitor(), "GET", f"/daily/{day}"), *crawler.routes(site.visitor())]
    found = {leak for answer in after for leak in leaks(answer, deal, games)}
    assert found == {"seed", "deck", "line", "cards or moves"}
    assert tell_of_computers(after)
    assert leaks(ask(winner, "GET", f"/daily/{day}/games"), deal) == ["seed", "deck", "line"]
