import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from games.accounts.models import User
from games.play.models import Game
from games.tournaments.models import Entrant, Tournament
from tests.browser.axe import assert_accessible
from tests.browser.table_driver import TableDriver
from tests.browser.tournament_driver import PROJECTOR, confirm, press, table_in, unreadable
from tests.support.chromium import PHONE
from tests.support.races import post, stock_only, until_first_home

PRINT_THE_COUNT = """() => {
  window.print = () => (document.title = document.querySelector("tbody").rows.length);
}"""


def test_an_open_round_from_the_form_to_its_cancelling(site, new_page):
    line = stock_only(site)
    host, rival = site.person(), site.person()
    desk = new_page(timezone_id="Asia/Tokyo")
    host.sign_in(desk)
    desk.goto(f"{site.url}/tournaments/new")
    desk.get_by_label("Name", exact=True).fill("<b>By Friday</b>")
    desk.get_by_label("Full game").check()
    desk.get_by_text("More options").click()
    expect(desk.get_by_label("Minutes for each game")).to_have_value("20")
    desk.get_by_label("Open: each when they like").check()
    desk.get_by_label("Play round 1 by").fill("2020-01-01T21:00")
    press(desk, "Make the tournament")
    expect(desk.locator("#failure")).not_to_be_empty()
    assert_accessible(desk)
    day = datetime.now(UTC).date() + timedelta(3)
    desk.get_by_label("Play round 1 by").fill(f"{day}T21:00")
    press(desk, "Make the tournament")
    expect(desk.get_by_role("heading", level=1)).to_have_text("<b>By Friday</b>")
    expect(desk.locator("#timing")).to_contain_text("21:00")
    tournament, code = desk.url.rpartition("/")[2], desk.locator(".join-code strong").inner_text()

    # A visitor types the code. Neither joining nor reloading starts their clock.
    phone = new_page(**PHONE, timezone_id="UTC")
    phone.goto(f"{site.url}/join")
    phone.get_by_label("The code on the screen").fill(f" {code[:3].lower()} {code[3:]}")
    press(phone, "Continue")
    expect(phone.locator("#timing")).to_contain_text("at 12:00")
    name = phone.get_by_label("Your nickname").input_value()
    press(phone, "Join the tournament")
    expect(phone.locator("#advice")).to_contain_text("You have one try, of 20 minutes.")
    phone.reload()
    expect(phone.get_by_role("button", name="Start my clock")).to_be_visible()
    with site.database():
        assert not Game.objects.filter(player__username=name).exists()
    press(phone, "Start my clock")
    table = TableDriver(phone)
    table.board.wait_for_cards()
    table.board.play(line[0], by="touch")
    table.expect_saved(1)
    table.choose("Tournament page")
    press(phone, "Back to my game")
    table.expect_saved(1)

    game = post(rival, f"/tournaments/{tournament}/begin")["game"]
    rival.game_socket(game).play(*until_first_home(line))
    confirm(desk, "Extend the round")
    expect(desk.locator("#timing")).to_contain_text(str((day + timedelta(1)).day))
    table.board.play(line[1], by="touch")
    table.expect_saved(2)
    expect(table.toasts).not_to_contain_text("extended", timeout=1)
    confirm(desk, "End round 1")
    expect(phone.locator("#advice")).to_contain_text("You have one try")
    assert table_in(phone.locator(".sheet")) == [[rival.name, "2"], [name, "1"]]

    press(desk, "Round 1")
    confirm(desk, f"Strike the result of {rival.name}", "Strike")
    expect(desk.get_by_role("button", name=f"Restore the result of {rival.name}")).to_be_visible()
    expect(phone.locator("tbody .player-name")).to_have_text([name, rival.name])
    press(desk, "Standings")
    press(phone, "Start my clock")
    table.board.wait_for_cards()
    confirm(desk, f"Remove {name}", "Remove")
    expect(phone.locator("#advice")).to_contain_text("An organiser has removed you")
    expect(phone.get_by_role("button", name="Join the tournament")).to_have_count(0)
    desk.get_by_text("More options").click()
    confirm(desk, "Removed players", "Let back in")
    expect(phone.locator("tbody .player-name")).to_have_text([name, rival.name])

    # The role is shared with no reload.
    phone.context.clear_cookies()
    rival.sign_in(phone)
    phone.reload()
    press(desk, "Organisers")
    press(desk, "Add an organiser")
    desk.get_by_label("Their name on this site").fill(rival.name)
    desk.keyboard.press("Enter")
    phone.get_by_text("More options").click()
    confirm(phone, "Cancel the tournament")
    expect(desk.locator("#headline")).to_have_text("This tournament was cancelled")


def test_a_thousand_players_fit_the_big_screen_and_all_are_printed(new_site, new_page):
    site = new_site()
    line = stock_only(site)
    host = site.person()
    tournament = post(host, "/tournaments", name="W" * 60, rounds=2)["id"]
    with site.database():
        names = (f"Wolfgang-Wilhelm-{number:04}" for number in range(999))
        users = User.objects.bulk_create(User(username=name, name_key=name) for name in names)
        found = Tournament.objects.get(pk=tournament)
        Entrant.objects.bulk_create(Entrant(tournament=found, player=user) for user in users)
    post(host, f"/tournaments/{tournament}/join")
    page = new_page(viewport=PROJECTOR)
    page.goto(f"{site.url}/tournaments/{tournament}/screen")
    expect(page.locator(".screen-more")).to_have_text("and 976 more players")
    assert unreadable(page) == []
    assert_accessible(page)

    game = post(host, f"/tournaments/{tournament}/start-round")["my_game"]
    expect(page.locator("#screen")).to_have_attribute("data-phase", "running")
    host.game_socket(game).play(*until_first_home(line))
    expect(page.locator(".lane").first).to_contain_text(host.name)
    assert unreadable(page) == []
    post(host, f"/tournaments/{tournament}/end-round")
    expect(page.locator(".screen-more")).to_have_text("and 984 more players")
    assert unreadable(page) == []
    post(host, f"/tournaments/{tournament}/finish")
    expect(page.locator(".steps b")).to_have_text([host.name])
    assert unreadable(page) == []

    page.get_by_role("link", name="W" * 60).click()
    expect(page.locator("tbody tr")).to_have_count(50)
    page.evaluate(PRINT_THE_COUNT)
    press(page, "Print")
    expect(page).to_have_title("1000")
    page.emulate_media(media="print")
    expect(page.get_by_role("button", name="Print")).to_be_hidden()
    expect(page.locator("tbody tr").last).to_be_visible()


def test_open_pages_follow_a_renewed_link_and_a_lost_role(site, new_page, wake_locks):
    host, other = site.person(), site.person()
    club = post(host, "/clubs", name="The Attic")
    post(other, f"/club-invitations/{club['invitation']}")
    post(host, f"/clubs/{club['id']}/organisers", player=other.name)
    event = post(other, "/tournaments", name="Ours", club=club["id"])["url"]
    desk, screen, club_page = new_page(), new_page(viewport=PROJECTOR), new_page()
    is_awake = wake_locks(screen)
    paths = (event, f"{event}/screen", f"{club['url']}#invitation")
    for page, path in zip((desk, screen, club_page), paths, strict=True):
        other.sign_in(page)
        page.goto(site.url + path)
    is_awake(True)
    key = re.compile(post(host, f"/clubs/{club['id']}/invitation")["invitation"])
    expect(desk.get_by_label("This tournament’s link")).to_have_value(key)
    expect(club_page.get_by_label("The club’s invitation link")).to_have_value(key)

    post(host, f"/clubs/{club['id']}/organisers", player=other.name, organiser=False)
    expect(desk.locator("#organising")).to_be_hidden()
    expect(desk.get_by_label("This tournament’s link")).to_have_value(site.url + event)
    post(host, f"{event}/cancel")
    is_awake(False)


def test_a_renewed_link_is_fetched_again_until_it_comes(site, page):
    host = site.person()
    club = post(host, "/clubs", name="The Cellar")
    event = site.url + post(host, "/tournaments", name="Ours", club=club["id"])["url"]
    host.sign_in(page)
    page.goto(event)
    link = page.get_by_label("This tournament’s link")
    expect(link).to_have_value(re.compile(club["invitation"]))
    page.route(event, lambda route: route.fulfill(status=502, body="Bad gateway"), times=1)
    page.route(event, lambda route: route.abort(), times=1)
    with page.expect_response(lambda response: response.status == 502):
        key = post(host, f"/clubs/{club['id']}/invitation")["invitation"]
    expect(link).to_have_value(re.compile(key))


def test_a_weekly_is_moved_and_then_finished_during_a_round(site, new_page):
    stock_only(site)
    host, desk = site.person(), new_page(timezone_id="UTC")
    day = datetime.now(UTC).date() + timedelta(3)
    event = post(host, "/tournaments", name="Weekly", weekly=True, starts_at=f"{day}T19:00")["url"]
    post(site.person(), f"{event}/join")
    host.sign_in(desk)
    desk.goto(site.url + event)
    desk.get_by_text("More options").click()
    press(desk, "Change the weekly time")
    desk.get_by_label("This week’s start").fill(f"{day}T20:30")
    press(desk.get_by_role("dialog"), "Change the weekly time")
    expect(desk.locator("#timing")).to_contain_text("20:30")
    confirm(desk, "Start round 1")
    confirm(desk, "Finish the tournament now")
    expect(desk.locator("#headline")).to_have_text("The tournament is over")
