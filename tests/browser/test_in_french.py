"""A newcomer's first hour in French, beside a program that still gets English."""

import re

from babel.messages.pofile import read_po
from playwright.sync_api import expect

from tests.browser.pseudo import texts_of
from tests.browser.table_driver import TableDriver
from tests.support.accounts import PASSWORD
from tests.support.dailies import hold_challenge
from tests.support.programs import ROOT, eventually

LESSON = ("t3-t5", "t5-t3", "t5-t9", "t5-f3 t3-f3 t4-f3", "deal", "t4-t2 t2-s")
FINISH = "Terminer et publier mon score"


def words_in(*texts):
    plain = re.sub(r"%\(\w+\)s|<[^>]+>", " ", " ".join(texts))
    return set(re.findall(r"[^\W\d_]{2,}", plain.lower()))


def english_words():
    """Every word of the catalogue's English that its French never uses."""
    with (ROOT / "frontend/locale/fr.po").open("rb") as file:
        messages = [message for message in read_po(file) if message.id]
    english, french = set(), set()
    for message in messages:
        is_plural = message.pluralizable
        english |= words_in(*message.id) if is_plural else words_in(message.id)
        french |= words_in(*message.string) if is_plural else words_in(message.string)
    return english - french


def test_a_french_player_meets_no_english_and_a_program_meets_no_french(new_site, new_page):
    site, english = new_site(workers=True), english_words()
    with site.database():
        line = hold_challenge().deal.solution.split()
    page = new_page(
        locale="fr-FR", service_workers="allow", permissions=["clipboard-read", "clipboard-write"]
    )
    table = TableDriver(page)
    board = table.board

    def meet(shown):
        expect(shown.first).to_be_visible(timeout=120_000)
        assert [text for text in texts_of(page) if words_in(text) & english] == [], page.url

    def button(name):
        return page.get_by_role("button", name=name, exact=True)

    page.goto(site.url)
    meet(page.get_by_role("button", name="Talon"))
    page.get_by_role("link", name="Leçon express").click()
    page.wait_for_url("**/guide/lesson")
    board.wait_for_cards()
    for step, moves in enumerate(LESSON, 1):
        meet(page.get_by_text(f"Étape {step} sur 6"))
        for move in moves.split():
            board.play(move)
        onward = button("Suivant") if step < 6 else page.get_by_role("link", name="Sans coach")
        meet(onward)
        onward.click()

    page.wait_for_url(re.compile("/(play|deal)"))
    page.get_by_role("main").get_by_role("link", name="S’inscrire").click()
    meet(page.get_by_label("Nom", exact=True))
    page.get_by_label("Nom", exact=True).fill("Hélène")
    page.get_by_label("Mot de passe", exact=True).fill(PASSWORD)
    button("S’inscrire").click()
    expect(page.get_by_role("banner")).to_contain_text("Hélène")
    meet(page.get_by_role("heading", name="Mes parties"))

    page.goto(f"{site.url}/deal/1")
    table.expect_connection("online")
    board.play("t1-t2", by="drag")
    meet(page.get_by_text("se pose sur"))
    table.tool("hint").click()
    meet(button("Jouer ce coup"))

    page.get_by_role("link", name="Défi", exact=True).click()
    meet(button("Commencer ma tentative"))
    button("Commencer ma tentative").click()
    table.expect_connection("online")
    board.play(line[0], by="drag")
    table.tool("resign").click()
    meet(table.dialog)
    table.answer(FINISH)
    meet(button("Partager"))
    button("Partager").click()
    meet(table.toasts.get_by_text("Résultat copié."))
    *shared, _address = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert shared[0].startswith("Rouge et Noir, défi du ")
    assert words_in(*shared) & english == set()
    page.get_by_role("link", name="Défi", exact=True).click()
    meet(page.get_by_role("rowheader", name="Hélène"))

    program = site.player()
    socket = program.game_socket(program.new_game(deal="1"))
    assert socket.act("move", move="t1-t2")["message"] == "The 6♥ needs a black 7."
    assert program.get("/api/v1/games/nothing").json()["detail"] == "There is no such game."
    assert program.get("/api/v1/games").json()["games"][0]["title"] == "Deal 1"

    eventually(lambda: page.evaluate("!!navigator.serviceWorker.controller"), "the service worker")
    site.kill()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(f"{site.url}/deal/1")
    meet(page.get_by_text("Hors ligne.", exact=True))
    board.play("t5-t6")
    expect(table.figure("moves")).to_have_text("1")
    table.choose("Abandonner")
    meet(table.dialog.get_by_text("Abandonner cette partie"))
    table.answer("Abandonner")
    meet(table.result)
    page.goto(f"{site.url}/daily")
    meet(page.get_by_text("Cette page a besoin d’une connexion"))
