"""Quick match, the passing of the host's role, ghosts and live links."""

from playwright.sync_api import expect

from games.engine import Move, Position, view_of
from games.play.models import Action
from tests.browser.axe import assert_accessible
from tests.browser.board_driver import BoardDriver
from tests.support.deals import NUMBERED_WINS
from tests.support.programs import eventually
from tests.support.races import post, stock_only, until_first_home


def test_a_quick_match_is_found_played_and_rated(site, page):
    me, rival = site.person(), site.person()
    line = stock_only(site)
    me.sign_in(page)
    page.goto(f"{site.url}/races")
    page.get_by_label("Anyone", exact=True).check()
    page.get_by_label("Full game").check()
    page.get_by_role("button", name="Find a rival").press("Enter")
    expect(page.get_by_role("button", name="Stop looking")).to_be_focused()
    match = eventually(lambda: post(rival, "/quick-match")["match"], "a match")
    BoardDriver(page).wait_for_cards()

    table = rival.game_socket(match["game"])
    table.play(*until_first_home(line))
    expect(page.locator("[data-figure=place]")).to_have_text("2nd of 2")
    page.keyboard.press("r")
    expect(page.locator("#announcements")).to_contain_text(f"{rival.name}: 1 home")
    post(me, f"/races/{match['id']}/leave")
    expect(page.locator(".table-end")).to_contain_text("Still racing")
    table.act("resign")
    expect(page.locator("#announcements")).to_contain_text(f"{rival.name} has stopped")
    expect(page.locator("#toasts")).not_to_contain_text("has stopped")
    expect(page.locator(".table-end")).to_contain_text("Your provisional rating is 927 (−73).")
    page.get_by_role("button", name="Find another rival").click()
    page.get_by_role("button", name="Stop looking").click()
    expect(page.get_by_role("button", name="Find a rival")).to_be_visible()
    page.reload()
    expect(page.get_by_role("button", name="Find a rival")).to_be_visible()
    page.goto(f"{site.url}/leaderboards/ratings")
    expect(page.locator("tr.mine")).to_contain_text("927provisional")
    assert_accessible(page)


def test_the_role_of_host_passes_on_when_the_hosts_page_closes(new_site, page):
    site = new_site(ROUGE_NOIR_HOST_AWAY_SECONDS="1")
    host, guest = site.player(), site.player()
    race = post(host, "/races")["id"]
    for player in (host, guest):
        post(player, f"/races/{race}/join")
    hosts_page = host.socket(f"/ws/v1/races/{race}")
    guest.sign_in(page)
    page.goto(f"{site.url}/races/{race}")
    expect(page.get_by_role("img", name="Connected", exact=True)).to_have_count(2)
    hosts_page.close()
    expect(page.get_by_role("button", name="Start the race")).to_be_visible()
    page.get_by_role("button", name=f"Remove {host.name}").click()
    expect(page.get_by_role("heading", name="1 of 10 seats taken")).to_be_visible()


def test_a_ghost_is_labelled_keeps_its_pace_and_can_be_compared(site, page):
    author, me = site.person(), site.person()
    ghost = author.new_game(deal="1", moves=NUMBERED_WINS["1"], seconds=3600)
    with site.database():
        first_home = Action.objects.filter(game=ghost, cards_home=1).earliest("seq")
    me.sign_in(page)
    page.clock.install()
    page.goto(f"{site.url}/races/ghost/{ghost}")
    assert_accessible(page)
    page.get_by_role("button", name="Start the race").click()
    BoardDriver(page).wait_for_cards()
    haunt = page.locator(f'[data-player="Ghost of {author.name}"]')
    expect(haunt).to_contain_text("0 home")
    page.clock.fast_forward(first_home.elapsed_ms)
    expect(haunt.locator(".lane-home")).not_to_have_text("0 home")
    assert_accessible(page)

    page.locator("[data-action=resign]").click()
    page.get_by_role("dialog").get_by_role("button", name="Finish here").click()
    expect(page.locator(".table-end h2")).to_have_text("The ghost wins")
    expect(page.locator("[data-figure=place]")).to_have_text("2nd of 2")
    expect(haunt).to_contain_text("104 home")
    page.get_by_role("button", name="Compare with the ghost").click()
    expect(page.get_by_role("heading", name="The ghost wins", level=1)).to_be_visible()
    page.get_by_label("Speed").select_option("20×")
    page.get_by_role("button", name="Play", exact=True).click()
    page.clock.fast_forward(200_000)
    expect(page.locator("figcaption")).to_contain_text(["0 home", "104 home"])
    assert_accessible(page)


def test_a_live_link_is_turned_on_and_off_from_the_menu(site, new_page):
    me, page, friend = site.player(), new_page(), new_page()
    me.sign_in(page)
    page.goto(f"{site.url}/games/{me.new_game(deal='1')}")

    def switch(state):
        page.get_by_role("button", name="Menu").click()
        page.get_by_role("button", name="Live link").click()
        page.get_by_role("button", name=f"Turn the link {state}").click()

    switch("on")
    link = page.get_by_label("The live link").input_value()
    assert_accessible(page)
    page.keyboard.press("Escape")
    friend.goto(link)
    BoardDriver(page).play("t5-t6")
    BoardDriver(friend).wait_for_view(view_of(Position.deal(1).play(Move.parse("t5-t6"))))
    assert_accessible(friend)

    page.locator("[data-action=restart]").click()
    with page.expect_navigation():
        page.get_by_role("dialog").get_by_role("button", name="Restart").click()
    expect(friend.get_by_text("has started a new game").first).to_be_visible()
    BoardDriver(friend).wait_for_view(view_of(Position.deal(1)))
    expect(friend.locator("#watch-status")).to_have_text("Live")
    page.locator("[data-action=new]").click()
    page.get_by_label("Deal number").fill("2")
    with page.expect_navigation():
        page.get_by_role("dialog").get_by_role("button", name="Deal", exact=True).click()
    expect(friend.get_by_role("heading", level=1)).to_contain_text("Deal 2")
    page.goto(f"{site.url}/games")
    expect(friend.locator("#watch-status")).to_have_text(f"{me.name} has left the table.")
    page.get_by_role("link", name="Resume").first.click()
    expect(friend.locator("#watch-status")).to_have_text("Live")
    switch("off")
    expect(friend.get_by_text("has turned this live link off")).to_be_visible()
    assert friend.goto(link).status == 404


def test_a_room_shows_which_seat_a_program_has_taken(site, page):
    host, program = site.person(), site.player()
    race = post(host, "/races")["id"]
    post(host, f"/races/{race}/join")
    host.sign_in(page)
    page.goto(f"{site.url}/races/{race}")
    post(program, f"/races/{race}/join")
    labelled = page.locator(".race-room li", has_text="Program")
    expect(labelled).to_have_attribute("data-player", program.name)
