"""Every live page says why it is not live."""

from playwright.sync_api import expect

from tests.support.races import post, running


def test_every_live_page_shows_why_its_socket_was_refused(new_site, page):
    site = new_site(ROUGE_NOIR_RATE_LIMITS="on", ROUGE_NOIR_SOCKETS_PER_ACCOUNT="1")
    me, rival, friend = site.player(), site.player(), site.player()
    race, _, _ = running(rival, friend)
    link = post(rival, f"/games/{rival.new_game()}/watch")["url"]
    me.socket("/ws/v1/races").receive()
    me.sign_in(page)
    for path in ("/daily", "/races", f"/races/{race}", link):
        page.goto(site.url + path)
        expect(page.get_by_text("1 live page open at once")).to_be_visible()


def test_a_racer_at_the_table_is_told_when_the_standings_stop(site, page):
    me = site.player()
    race, _, _ = running(me, site.player())
    feeds = []
    page.route_web_socket("**/ws/v1/races/*", lambda socket: feeds.append(socket))
    me.sign_in(page)
    page.goto(f"{site.url}/races/{race}")
    expect(page.locator(".table")).to_have_attribute("data-connection", "online")
    feeds[-1].send('{"type": "refused", "message": "Too many pages are open."}')
    feeds[-1].close(code=4429)
    expect(page.locator(".table-strip")).to_contain_text("Too many pages are open.")
