"""Making up a missed day. Ann plays on the 3rd and the 4th, and misses the 5th."""

import json
from datetime import date

import pytest
from django.contrib.messages import get_messages
from django.core.cache import caches
from django.core.management import call_command
from django.template.loader import render_to_string

from games.accounts.models import User
from games.contests.contest import set_struck
from games.daily.achievements import achievements_of, made_up_days
from games.daily.days import today
from games.daily.models import Challenge, MakeUp, Standing
from games.daily.player_days import player_day
from games.play.models import Game
from games.players.deletion import delete_account
from games.races.ghosts import suggested_ghosts
from tests.support.accounts import PASSWORD, sign_in_and_bring_guest
from tests.support.deals import stock_deal
from tests.support.guests import ask_to_be_guest

MISSED = "2026-03-05"
UNSEALED, SEALED = "2026-03-06 01:00", "2026-03-06 23:59:59"
either_time = pytest.mark.parametrize("moment", [UNSEALED, SEALED])


@pytest.fixture
def go_to(clock, run_chores):
    def go(moment):
        clock(moment)
        stock_deal()
        run_chores()

    return go


@pytest.fixture
def guest(new_player):
    client = new_player("unused")
    client.logout()
    ask_to_be_guest(client, "Otter")
    client.user = User.objects.get(username="Otter")
    return client


@pytest.fixture(autouse=True)
def history(go_to, ann, guest):
    for day in ("03", "04"):
        go_to(f"2026-03-{day} 16:00")
        for player in (ann, guest):
            player.act(player.start(), "resign")
    go_to(f"{MISSED} 16:00")


def post(player, route, **body):
    return player.post(f"/api/v1{route}", body, content_type="application/json")


def streak(player):
    return player.get("/api/v1/daily").json()["streak"]["current"]


def offer(player):
    return player.get("/api/v1/daily").json()["make_up"]


def make_up(player, day=MISSED):
    assert player.post(f"/daily/{day}/practice").status_code == 302
    return player.user.games.filter(ranked=False).latest("created_at")


def bring(guest, account):
    account.user.set_password(PASSWORD)
    account.user.save()
    return sign_in_and_bring_guest(guest, account.user.username)


def test_a_past_days_address_deals_on_the_server_for_a_guest(guest, go_to, client):
    go_to("2026-03-06 12:00")
    tables = [each.get(f"/deal/daily-{MISSED}").templates[0].name for each in (guest, client)]
    assert tables == ["play/dealing.html", "guest/table.html"]


@either_time
@pytest.mark.parametrize("who", ["ann", "guest"])
def test_starting_yesterdays_deal_mends_the_streak_and_enters_no_table(request, go_to, moment, who):
    player = request.getfixturevalue(who)
    go_to(moment)
    assert (streak(player), offer(player)) == (0, {"day": MISSED, "streak": 2})
    game = make_up(player)
    assert (streak(player), offer(player)) == (3, None)
    page = player.get(f"/games/{game.pk}", follow=True)
    assert "You made up 5 March. Your streak is 3 days." in page.text

    rows = list(Standing.objects.values())
    player.play(game.pk, game.deal.solution.split())
    assert list(Standing.objects.values()) == rows
    player.start()
    go_to("2026-03-07 12:00")
    profile = player.get(f"/api/v1/players/{player.user.username}").json()
    assert profile["streak"] == {"current": 4, "best": 4, "days_played": 4}
    assert made_up_days(achievements_of(player.user).days) == {date(2026, 3, 5)}
    assert game.pk not in player.get(f"/daily/{MISSED}/games").getvalue().decode()
    call_command("audit", all=True)


def test_the_offer_is_one_sentence_and_stands_after_todays_game(go_to, ann, bob):
    def shown(player):
        own = player_day(today(), player.user)
        return render_to_string("daily/_make_up.html", {"own": own, "csrf_token": "x"}).strip()

    assert shown(ann) == ""
    go_to(SEALED)
    ann.start()
    assert "Make up yesterday to keep your 2-day streak." in shown(ann)
    assert shown(bob) == ""
    make_up(ann)
    assert (shown(ann), streak(ann)) == ("", 4)


def test_before_sealing_it_gives_away_no_secret_and_delays_nothing(go_to, ann, client):
    go_to(UNSEALED)
    game = make_up(ann)
    ann.play(game.pk, ["deal"])
    assert ann.act(game.pk, "undo").code
    assert make_up(ann) == game, "there is only one look"
    assert post(ann, "/games", same_deal_as=game.pk).status_code == 403
    for route in ("coach/hint", "watch"):
        assert post(ann, f"/games/{game.pk}/{route}").status_code == 403
    for route in ("replay", "record"):
        assert ann.get(f"/api/v1/games/{game.pk}/{route}").status_code == 403
    for page in (game.page, "/account/data", f"/api/v1/games/{game.pk}"):
        text = ann.get(page).getvalue().decode()
        assert (game.deal.seed in text, game.deal.deck in text) == (False, False)

    go_to("2026-03-06 02:00")
    assert client.get(f"/api/v1/daily/days/{MISSED}").json()["sealed"]
    ann.play(game.pk, ["deal"])


def test_before_sealing_nobody_else_gets_a_look_nor_anyone_a_second(go_to, ann, bob):
    go_to(UNSEALED)
    game = make_up(ann)
    ann.play(game.pk, game.deal.solution.split())
    assert suggested_ghosts(ann.user) == []
    caches["ghosts"].clear()
    for player, day in ((ann, MISSED), (bob, MISSED), (ann, "2026-03-06")):
        assert player.post(f"/daily/{day}/practice").status_code == 403
    assert ann.delete(f"/api/v1/games/{game.pk}").status_code < 300
    assert ann.post(f"/daily/{MISSED}/practice").status_code == 403
    assert (streak(ann), ann.get(game.page).url) == (3, f"/daily/{MISSED}")


@pytest.mark.parametrize(
    ("route", "counts"),
    [("practice", True), ("again", True), ("ghost", True), ("carry on", False)],
)
def test_any_practice_from_the_deal_counts(go_to, ann, bob, route, counts):
    theirs = bob.start()
    bob.play(theirs, ["deal"])
    go_to(SEALED)
    path, body = {
        "practice": (f"/daily/days/{MISSED}/practice", {}),
        "again": ("/games", {"same_deal_as": theirs}),
        "ghost": (f"/ghosts/{theirs}/race", {}),
        "carry on": (f"/games/{theirs}/carry-on", {"position": 1}),
    }[route]
    started = post(ann, path, **body).json()
    assert ann.get(started["url"]).status_code == 200
    assert streak(ann) == (3 if counts else 0)


def test_two_days_later_is_too_late(go_to, ann):
    go_to(SEALED)
    go_to("2026-03-07 00:00")
    assert offer(ann) is None
    assert make_up(ann).page == ""
    assert streak(ann) == 0


def test_a_made_up_day_starts_no_streak(go_to, ann, bob):
    go_to(SEALED)
    go_to("2026-03-07 12:00")
    for player in (ann, bob):
        assert make_up(player, "2026-03-06").page == ""
        assert (streak(player), made_up_days(achievements_of(player.user).days)) == (0, set())


def test_a_struck_day_cannot_be_made_up(go_to, ann):
    game = ann.start()
    go_to(SEALED)
    set_struck(Game.objects.get(pk=game), True)
    assert offer(ann) is None
    make_up(ann)
    assert streak(ann) == 0


@either_time
def test_it_comes_along_when_a_guest_signs_in(go_to, guest, bob, moment):
    go_to(moment)
    game = make_up(guest)
    bring(guest, bob)
    assert (streak(guest), guest.get(game.page).context["game"]["id"]) == (3, game.pk)


def test_where_both_made_it_up_both_games_can_still_be_opened(go_to, guest, ann):
    go_to(SEALED)
    games = [make_up(guest), make_up(ann)]
    bring(guest, ann)
    for game in games:
        assert guest.get(f"/games/{game.pk}", follow=True).context["game"]["id"] == game.pk
    assert streak(guest) == 3


def test_a_guests_make_up_cannot_scout_for_an_accounts_open_attempt(go_to, guest, bob):
    attempt = bob.start()
    go_to(UNSEALED)
    make_up(guest)
    told = map(str, get_messages(bring(guest, bob).wsgi_request))
    assert any("since you practised that deal" in each for each in told)
    assert Game.objects.get(pk=attempt).is_finished


def test_it_is_downloaded_and_deleted_with_the_account(go_to, ann):
    go_to(UNSEALED)
    game = make_up(ann)
    data = json.loads(ann.get("/account/data").getvalue())
    assert data["make_ups"] == [{"day": MISSED, "game": game.pk}]
    delete_account(ann.user)
    assert not MakeUp.objects.exists()
    assert not Game.objects.filter(pk=game.pk).exists()
    go_to(SEALED)
    assert Challenge.objects.get(day=MISSED).is_sealed
    call_command("audit", all=True)
