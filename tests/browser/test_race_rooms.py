"""The ways into a race, as a new player meets them."""

from playwright.sync_api import expect

from games.races.models import Ticket
from tests.browser.axe import assert_accessible
from tests.browser.tournament_driver import press
from tests.support.chromium import PHONE
from tests.support.programs import eventually
from tests.support.races import post, seated, stock_only
from tests.support.rounds import RaceEvent

AT_ONCE = {"timeout": 5000}


def opened(new_page, player, path):
    page = new_page(**PHONE)
    player.sign_in(page)
    page.goto(player.site.url + path)
    return page


def test_a_visitor_who_opens_a_room_chooses_a_name_and_their_screen_stays_on(
    site, new_page, wake_locks
):
    page = new_page(**PHONE)
    is_awake = wake_locks(page)
    page.goto(f"{site.url}/races")
    page.get_by_label("Friends").check()
    page.get_by_label("Your nickname").fill("Room Opener")
    press(page, "Open a room")
    expect(page.get_by_role("heading", level=1)).to_have_text("Room Opener’s race")
    is_awake(True)


def test_a_removed_player_is_offered_no_seat(site, new_page):
    host, other = site.person(), site.person()
    race, _ = seated(host, other)
    page = opened(new_page, other, f"/races/{race}")
    post(host, f"/races/{race}/remove", player=other.name)
    expect(page.get_by_text("The host has taken you out")).to_be_visible()
    expect(page.get_by_role("button", name="Take a seat")).to_have_count(0)


def test_a_signed_in_player_needs_no_invitation_form(site, page):
    host = site.person()
    race, _ = seated(host)
    host.sign_in(page)
    page.add_init_script("""document.addEventListener("readystatechange", () => {
      document.querySelector("template#invitation").remove();
    }, { once: true })""")
    page.goto(f"{site.url}/races/{race}")
    expect(page.get_by_role("button", name="Start the race")).to_be_visible()


def test_a_rematch_offer_comes_and_goes_with_its_player(site, new_page):
    event = RaceEvent(site.person(), site.person())
    event.wind(5)
    event.end()
    asker, rival = (opened(new_page, player, event.path) for player in event.players)
    press(asker, "Rematch")
    expect(asker.get_by_text("The rematch starts once")).to_be_visible()
    expect(asker.get_by_role("button", name="Start the race")).to_have_count(0)
    asker.wait_for_timeout(
        1000
    )  # or the rival may still show what it heard before the page changed
    expect(rival.get_by_text("wants a rematch")).to_be_visible(**AT_ONCE)
    asker.close()
    expect(rival.get_by_text("wants a rematch")).to_have_count(0, **AT_ONCE)


def test_two_who_wait_in_different_formats_are_each_offered_the_others(new_site, new_page):
    site = new_site()
    stock_only(site)
    pages = [opened(new_page, site.person(), "/races?against=anyone") for _ in range(2)]
    for page, format in zip(pages, ("Sprint", "Full game"), strict=True):
        page.get_by_label(format).check()
        press(page, "Find a rival")
    expect(pages[1].get_by_role("button", name="Play a sprint instead")).to_be_visible()
    press(pages[0], "Play a full game instead")
    for page in pages:
        expect(page.locator(".rivals .lane")).to_have_count(2)


def test_every_kind_of_race_has_one_main_button_on_a_phones_first_screen(site, new_page):
    page = new_page(**PHONE, locale="de")
    page.goto(f"{site.url}/races")
    labels = set()
    for choice in ("full", "computer", "anyone", "friends"):
        page.locator(f"[value={choice}]").check()
        main = page.locator("main .primary:visible")
        expect(main).to_be_in_viewport(ratio=1)
        labels.add(main.inner_text())
        assert_accessible(page)
    assert len(labels) == 3


def test_a_visitor_who_wants_a_rated_match_signs_up_and_comes_back_to_it(site, page):
    page.goto(f"{site.url}/races")
    page.get_by_label("Anyone", exact=True).check()
    press(page, "Sign up to race")
    page.get_by_label("Name").fill("Keen Racer")
    page.get_by_label("Password").first.fill("seven red queens")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Find a rival")).to_be_visible()


def test_a_double_click_starts_a_search_and_choosing_another_rival_ends_it(site, page):
    me = site.person()
    me.sign_in(page)
    page.goto(f"{site.url}/races?against=anyone")
    page.get_by_role("button", name="Find a rival").dblclick(delay=50)
    with site.database():
        tickets = Ticket.objects.filter(player=me.user)
        eventually(tickets.exists, "a place in the queue")
        expect(page.get_by_role("button", name="Stop looking")).to_be_visible()
        page.get_by_label("A computer").check()
        eventually(lambda: not tickets.exists(), "the end of the search")
    expect(page.locator("#seek-status")).not_to_contain_text("Looking")


def test_open_rooms_are_shown_only_while_there_are_some(new_site, new_page):
    site = new_site()
    stock_only(site)
    host = site.person()
    page = opened(new_page, site.person(), "/races")
    headings = page.locator("main h2")
    expect(headings).to_have_count(0)
    race, _ = seated(host, site.person(), listed=True)
    expect(headings).to_have_text(["Open rooms"])
    expect(opened(new_page, host, "/races").locator("main h2")).to_have_text(["Your races"])
    post(host, f"/races/{race}/start")
    expect(headings).to_have_text(["Under way"])
