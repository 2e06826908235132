import html
import re
import shutil
import subprocess
import sys

import pytest
from allauth.account.models import EmailAddress

from games.daily.models import Challenge
from games.play.models import Deal, Game
from tests.support.dailies import hold_challenge, post_result


def test_until_a_deal_is_ready_starting_says_when_to_try_again(clock, ann):
    answer = ann.post("/api/v1/daily/attempt")
    assert (answer.status_code, answer.headers["Retry-After"]) == (503, "2")
    assert ann.table()["entries"] == []
    assert "still proving" in ann.get("/daily").text


def test_a_visitor_can_read_but_not_start(clock, ann, client):
    post_result(hold_challenge(), ann.user, 1)
    table = client.get("/api/v1/daily/leaderboard").json()
    assert ([entry["player"] for entry in table["entries"]], table["me"]) == (["ann"], None)
    assert client.post("/api/v1/daily/attempt").status_code == 401
    assert client.post("/daily/2026-03-04/start").url == "/accounts/login/?next=/daily"
    assert "one attempt" in client.get("/daily").text


def test_a_host_can_require_a_confirmed_email(clock, ann, settings):
    hold_challenge()
    settings.RANKED_NEEDS_EMAIL = True
    assert "confirmed email" in ann.post("/api/v1/daily/attempt").json()["detail"]
    assert ann.post("/daily/2026-03-04/start").status_code == 403
    assert "Start my attempt" not in ann.get("/daily").text
    EmailAddress.objects.create(user=ann.user, email="ann@example.com", verified=True)
    assert ann.post("/api/v1/daily/attempt").status_code == 200


def test_undo_stops_at_a_dealt_or_turned_card_and_undone_moves_count(clock, ann):
    line = hold_challenge().deal.solution.split()
    game = ann.start()
    ann.play(game, line[:1])
    assert "cannot be undone" in ann.act(game, "undo").message
    position = ann.act(game, "move", line[1]).position
    for move in line[2:]:
        state = ann.act(game, "move", move)
        if state.position.face_down == position.face_down and move != "deal":
            break
        position = state.position
    assert ann.act(game, "undo").position == position
    assert ann.act(game, "move", "deal").moves == state.moves + 1
    assert "cannot be undone" in ann.act(game, "undo").message


def test_a_sealed_day_is_practice_that_changes_no_table(clock, ann, client):
    challenge = hold_challenge(2, sealed=True)
    by_page = ann.post("/daily/2026-03-02/practice")
    by_api = ann.post("/api/v1/daily/days/2026-03-02/practice").json()
    assert Game.objects.filter(mode="practice", deal=challenge.deal).count() == 1
    assert ann.get(by_page.url).context["game"]["title"] == "Practice: Daily, 2 March 2026"
    ann.act(by_api["id"], "resign")
    assert ann.table("all")["total"] == 0
    assert client.post("/daily/2026-03-02/practice").url.endswith("?next=/daily/2026-03-02")


def test_a_sealed_day_leads_to_replays_and_from_there_to_reviews_and_ghosts(clock, ann, bob):
    challenge = hold_challenge(2, sealed=True)
    first, mine = (post_result(challenge, who.user, home) for who, home in [(bob, 2), (ann, 1)])
    day = ann.get("/daily/2026-03-02")
    assert [row["game"] for row in day.context["board"]["entries"]] == [first.game_id, mine.game_id]
    replay = ann.get(f"/games/{first.game_id}/replay")
    links = re.findall(r'href="([^"]+)"', day.text + replay.text)
    assert {
        f"/races/ghost/{first.game_id}",
        f"/games/{first.game_id}/review",
        "/daily/2026-03-02/solution",
        "/daily/2026-03-02/check",
    } <= set(links)
    assert ann.get("/daily/2026-03-02/solution").context["replay"]["cards_home"] == 104
    assert ann.get(mine.game.page).url == "/daily/2026-03-02"


def test_no_route_serves_a_day_that_has_not_begun(clock, ann):
    hold_challenge(-1)
    for path in ("", "/check", "/play", "/solution"):
        assert ann.get(f"/daily/2026-03-05{path}").status_code == 404
    assert ann.get("/api/v1/daily/days/2026-03-05").status_code == 404
    assert ann.post("/daily/2026-03-05/start").status_code == 404
    assert "/daily/2026-03-05" not in ann.get("/daily/calendar").text


@pytest.mark.parametrize(
    "text", ["%00", "2026-02-30", "0000-00", "9" * 400, "-1", "٢٠٢٦-٠٣", "all"]
)
def test_odd_input_gets_an_answer_and_never_an_error(clock, ann, text):
    hold_challenge(2, sealed=True)
    statuses = {
        "/daily/{}": {404},
        "/api/v1/daily/days/{}": {404},
        "/daily/calendar?month={}": {404},
        "/daily?period={}": {200 if text == "all" else 404},
        "/daily?page={}": {200},
        "/daily/2026-03-02/check?fingerprint={}": {200},
        "/api/v1/daily/leaderboard?offset={}": {422},
    }
    for path, expected in statuses.items():
        assert ann.get(path.format(text)).status_code in expected, path


def test_the_calendar_and_tables_step_only_through_periods_with_challenges(clock, client):
    hold_challenge(5)

    def steps(path):
        page = client.get(path, follow=True).text
        return dict(re.findall(r'rel="(prev|next)" href="[^"]*[=/]([^"#]+)', page))

    hold_challenge()
    assert steps("/daily/calendar") == {"prev": "2026-02"}
    assert steps("/daily/calendar?month=2026-02") == {"next": "2026-03"}
    assert steps("/leaderboards?period=2026-W10") == {"prev": "2026-W09"}
    assert steps("/daily?period=all") == {}
    assert "/daily/calendar?month=2026-03" in client.get("/daily/2026-03-01").text


def test_the_commands_on_the_check_page_give_the_fingerprint_and_the_deck(clock, client):
    challenge = hold_challenge(2, sealed=True)
    page = client.get("/daily/2026-03-02/check").text
    shown = {
        name: html.unescape(text)
        for name, text in re.findall(r'<pre id="(.+?)"[^>]*>([^<]+)', page)
    }

    def output(command, **options):
        return subprocess.check_output(command, text=True, **options).split()

    assert "The seed matches the fingerprint" in page
    python = shown["python-command"].replace("python3", f'"{sys.executable}"')
    assert output(python, shell=True) == [challenge.fingerprint]
    assert output([sys.executable, "-c", shown["deck-program"]]) == challenge.deal.deck.split()
    if shutil.which("perl") and shutil.which("shasum"):
        assert output(shown["shell-command"], shell=True)[0] == challenge.fingerprint


def test_the_check_page_notices_a_different_seed_deck_or_copy(clock, client):
    challenge = hold_challenge(2, sealed=True)

    def page(copy=""):
        return client.get("/daily/2026-03-02/check", {"fingerprint": copy}).text

    start, end = challenge.fingerprint[:40].upper(), challenge.fingerprint[40:]
    assert "Your copy is this" in page(f"\ufeffFingerprint: {start}\r\n {end}. ")
    assert "Your copy is not this" in page("0" * 64)
    assert "is 64 characters" in page(start)
    Deal.objects.update(deck=" ".join(reversed(challenge.deal.deck.split())))
    assert "does not give the cards" in page()
    Challenge.objects.update(fingerprint="0" * 64)
    assert "does not match the published" in page()
