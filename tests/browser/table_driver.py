"""A player at an online table, and a wire between the two that a test can tamper with."""

import json
import time

from playwright.sync_api import expect

from tests.browser.board_driver import BoardDriver


class TableDriver:
    def __init__(self, page):
        self.page = page
        self.root = page.locator(".table")
        self.board = BoardDriver(page)
        self.dialog = page.get_by_role("dialog")
        self.strip = page.locator(".table-strip")
        self.result = page.locator(".table-end")
        self.toasts = page.locator("#toasts")
        self.spoken = page.locator("#announcements")

    def open(self, player, game_id):
        player.sign_in(self.page)
        self.page.goto(f"{player.site.url}/games/{game_id}")
        self.expect_connection("online")
        return self

    def figure(self, name):
        return self.root.locator(f'[data-figure="{name}"]')

    def tool(self, name):
        return self.root.locator(f'[data-action="{name}"]')

    def choose(self, label):
        self.tool("menu").click()
        self.answer(label)

    def answer(self, label):
        self.dialog.get_by_role("button", name=label, exact=True).click()

    def expect_connection(self, state):
        expect(self.root).to_have_attribute("data-connection", state)

    def expect_saved(self, moves):
        expect(self.figure("moves")).to_have_text(str(moves))
        expect(self.root).to_have_attribute("data-pending", "0")

    def expect_won(self):
        expect(self.result.get_by_role("heading")).to_have_text("You won!")


def stop_time(page):
    """Before the page loads: its timers then run only when the test says so."""
    page.clock.pause_at(time.time() + 3600)


class Wire:
    """Stands between a page and its game socket. Make it before the page loads.

    It stops the page's time, so that a slow machine does not pass for a dead link.
    """

    def __init__(self, page):
        stop_time(page)
        self.held = None
        self._cut, self._sockets = set(), []
        page.route_web_socket("**/ws/v1/games/*", self._join)

    def hold(self):
        """Keep back what the page sends."""
        self.held = []

    def release(self, change=lambda message: message):
        held, self.held = self.held, None
        for server, text in held:
            server.send(json.dumps(change(json.loads(text))))

    def cut(self):
        """The present connection goes silent both ways, without closing."""
        self._cut.update(self._sockets)

    def _join(self, socket):
        server = socket.connect_to_server()
        self._sockets.append(socket)

        def forward(text):
            if self.held is not None:
                self.held.append((server, text))
            elif socket not in self._cut:
                server.send(text)

        socket.on_message(forward)
        server.on_message(lambda text: socket in self._cut or socket.send(text))


def summary(player, game_id):
    return player.get(f"/api/v1/games/{game_id}").raise_for_status().json()
