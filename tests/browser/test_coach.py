import json
import re

import pytest
from playwright.sync_api import expect

from games.coach import winnable
from games.coach.models import Job
from games.engine import Move, view_of
from games.engine.records import read_record
from tests.browser.axe import assert_accessible
from tests.browser.board_driver import BoardDriver
from tests.coach.known_games import (
    HASTY_DEAL,
    HASTY_MOVES,
    LOSING_MOVES,
    LOSING_RECORD,
    LOST_DEAL,
    UNLUCKY_DEAL,
    UNLUCKY_MOVES,
    UNLUCKY_ROW,
    hasty_daily,
    position_after,
)
from tests.support.chromium import PHONE
from tests.support.coach import answer_all, staff_the_queues
from tests.support.play import act, seal
from tests.support.programs import eventually

BEFORE_THE_MISTAKE = position_after(LOST_DEAL, LOSING_MOVES[:-1])
SEARCH = {"timeout": 120_000}

pytestmark = pytest.mark.usefixtures("coach_workers")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click(**SEARCH)


def choose_from_menu(page, name):
    press(page, "Menu")
    page.get_by_role("dialog").get_by_role("button", name=name).click()


def guest_save(page):
    return json.loads(page.evaluate("localStorage['rouge-noir.guest.game']"))


def open_game(site, page, **options):
    player = site.player()
    player.sign_in(page)
    game_id = player.new_game(**options)
    page.goto(f"{site.url}/games/{game_id}")
    return player, game_id


def game_on(page, player):
    return player.get(f"/api/v1/games/{page.url.rpartition('/')[2]}").json()


def test_the_review_blames_a_hasty_deal_and_not_an_unlucky_row(site, page):
    player, game_id = open_game(site, page, deal=UNLUCKY_DEAL, moves=UNLUCKY_MOVES[:-1])
    board, before = BoardDriver(page), view_of(position_after(UNLUCKY_DEAL, UNLUCKY_MOVES[:-1]))
    board.play("deal")
    page.locator("[data-action=resign]").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    page.get_by_role("link", name="Review this game").click()

    findings, caption = page.locator(".review-findings"), page.locator(".review-caption")
    mistake = page.get_by_role("button", name="Move 57 Dealing too soon")
    expect(mistake).to_have_attribute("aria-expanded", "true", **SEARCH)
    expect(findings).to_contain_text(re.compile(r"Luck (gave|took) \d+ points?, and play cost \d+"))
    expect(findings).to_contain_text("You dealt while a card could still be turned in")
    board.wait_for_view(before)
    expect(caption).to_contain_text("Better: ")
    expect(page.locator("[data-hinted]").first).to_be_attached()
    assert_accessible(page)

    lesson = page.get_by_role("link", name="Take the lesson on this: Dealing too soon")
    expect(lesson).to_have_attribute("href", "/guide/lesson/tidy")
    expect(page.get_by_role("button", name=f"Move {UNLUCKY_ROW + 1} ")).to_have_count(0)
    page.get_by_role("slider", name="Position in the replay").fill(str(UNLUCKY_ROW + 1))
    expect(caption).to_contain_text(re.compile(r"Deal a row .*Luck −\d\d"))
    luck, play = (page.locator(f".chart-canvas .{look} path") for look in ("dotted", "heavy"))
    expect(luck).not_to_have_css("stroke-dasharray", "none")
    expect(play).to_have_css("stroke-dasharray", "none")
    expect(page.locator(".chart-marker path").first).to_have_css("fill", "none")
    assert "" not in (luck.get_attribute("d"), play.get_attribute("d"))

    press(page, "Try it again")
    expect(page.locator(".table")).to_have_attribute("data-status", "playing")
    board.wait_for_view(before)
    [first] = player.get("/api/v1/games").json()["games"]
    assert (game_on(page, player)["aids"], first["id"], first["aids"]) == (["solver"], game_id, [])


def test_a_posted_daily_is_reviewed_at_once_and_in_full_after_sealing(new_site, new_page):
    site = new_site()  # since today's challenge is sealed below
    player, page = site.person(), new_page(**PHONE)

    def review(query=""):
        with site.database():
            staff_the_queues()
            page.goto(f"{site.url}/games/{game.pk}/review{query}")
            eventually(Job.objects.filter(due_at__isnull=False).exists, "the request for a review")
            answer_all("judgement")

    player.sign_in(page)
    with site.database():
        game = hasty_daily(player.user)
    review("?view=solver")
    finding, board = page.get_by_role("heading", name="dealing too soon"), BoardDriver(page)
    waiting = page.get_by_text("Hindsight, the replay and trying again wait until")
    later = [
        page.get_by_role("radiogroup"),
        page.get_by_role("button", name="Try it again"),
        page.get_by_role("button", name="Carry on from here"),
        page.get_by_role("link", name="Watch the replay"),
    ]

    expect(finding).to_be_in_viewport(ratio=1, **SEARCH)
    board.wait_for_view(view_of(before := position_after(HASTY_DEAL, HASTY_MOVES[:-1])))
    expect(waiting).to_be_visible()
    assert [each.count() for each in later] == [0, 0, 0, 0]
    assert_accessible(page)

    # The better line stops short of the move that would turn a card.
    press(page, "Watch the better line")
    expect(page.locator(".review-caption")).to_contain_text("Next: ")
    result = player.post(f"/api/v1/games/{game.pk}/coach/judgement").json()["result"]
    *watched, last = map(Move.parse, result["mistakes"][-1]["line"])
    assert before.play_all(watched).step(last).turned
    board.wait_for_view(view_of(before.play_all(watched)))

    with site.database():
        seal(game.deal)
    review()
    expect(finding).to_be_in_viewport(ratio=1, **SEARCH)
    expect(waiting).to_have_count(0)
    assert [each.count() for each in later] == [1, 1, 1, 1]


def test_my_profile_has_my_games_reviewed_and_shows_my_commonest_mistake(site, new_page):
    player, page = site.person(), new_page(**PHONE)
    player.sign_in(page)
    game_id = player.new_game(deal=HASTY_DEAL)
    with site.database():
        act(game_id, *HASTY_MOVES, "resign")
    page.goto(f"{site.url}/players/{player.name}")
    press(page, "Review 1 recent game")

    section = page.get_by_role("region", name="Over time")
    expect(section).to_contain_text("Commonest kind: Dealing too soon", **SEARCH)
    expect(section.get_by_role("img", name="Points lost to mistakes")).to_be_visible()
    expect(page.locator("#judge-games")).to_have_count(0)
    assert_accessible(page)

    # With a second game the chart is of cards home, and the mistakes are one tap away.
    player.game_socket(player.new_game(deal="1")).act("resign")
    page.goto(f"{site.url}/players/{player.name}")
    expect(section.get_by_role("img", name="Cards home in the last 2 games")).to_be_visible()
    section.get_by_role("link", name="Mistakes").click()
    section.get_by_role("link", name="See the latest").click()
    page.get_by_role("button", name="Watch the better line").click()
    expect(page.locator(".review-caption")).to_contain_text("Next: ")


def test_the_review_finds_the_move_that_gave_away_the_last_ace(site, page):
    player, _ = open_game(site, page, deal=LOST_DEAL, moves=LOSING_MOVES[:-2])
    board = BoardDriver(page)
    for move in LOSING_MOVES[-2:]:
        board.play(move, by="drag")
    press(page, "Move it anyway")
    page.locator("[data-action=resign]").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    page.get_by_role("link", name="Review this game").click()
    page.get_by_label("With hindsight").check()

    expect(page.get_by_role("heading", name="Move 74 lost the game")).to_be_visible(**SEARCH)
    expect(page.locator(".chart-marker")).to_have_text("Losing move")
    expect(page.locator(".chart-legend")).to_contain_text("WinnableLost")
    board.wait_for_view(view_of(BEFORE_THE_MISTAKE))
    expect(page.locator(".review-caption")).to_contain_text("Better: ")
    expect(page.locator("[data-hinted]").first).to_be_attached()
    page.get_by_role("button", name="Played").click()
    expect(board.pile("s")).to_have_attribute("data-hinted", "")
    assert_accessible(page)

    page.get_by_role("slider", name="Position in the replay").fill("40")
    press(page, "Carry on from here")
    expect(page.locator(".table")).to_have_attribute("data-status", "playing")
    board.wait_for_view(view_of(position_after(LOST_DEAL, LOSING_MOVES[:40])))
    assert game_on(page, player)["aids"] == ["solver"]


def test_an_inconclusive_review_offers_a_longer_search(site, page):
    _, game_id = open_game(site, page, deal=LOST_DEAL, moves=[*LOSING_MOVES, "deal"])
    page.goto(f"{site.url}/games/{game_id}/review?view=solver")
    found = page.get_by_role("heading", name="Move 74 lost the game")
    longer = page.get_by_role("button", name="Search longer")
    expect(found).to_be_visible(**SEARCH)
    expect(longer).to_be_hidden()
    with site.database():
        job = Job.objects.get(kind="review", moves=" ".join([*LOSING_MOVES, "deal"]))
        job.result |= {"last_winnable": None, "line": [], "mistake": None}
        job.result["verdicts"][:74] = ["unknown"] * 74
        job.save()

    page.reload()
    expect(page.get_by_role("heading", name="No win was found")).to_be_visible()
    longer.click()

    expect(found).to_be_visible(**SEARCH)
    expect(longer).to_be_hidden()


def test_can_i_still_win_goes_back_and_plays_the_win(site, page):
    player, game_id = open_game(site, page, deal=LOST_DEAL, moves=[*LOSING_MOVES, "deal", "deal"])
    board, strip = BoardDriver(page), page.locator(".table-strip")
    board.wait_for_cards()
    page.keyboard.press("w")
    expect(strip).to_contain_text("There was a win 3 moves ago", **SEARCH)
    expect(strip).to_contain_text("No. ")
    expect(strip).to_contain_text("sees every card")
    press(page, "Go back 3 moves")
    board.wait_for_view(view_of(BEFORE_THE_MISTAKE))
    press(page, "Show the first move")
    expect(page.locator("[data-hinted]").first).to_be_attached()
    press(page, "Play the win")
    press(page, "Stop")
    expect(strip).to_contain_text("This position can be won.")
    press(page, "Play the win")
    expect(page.get_by_role("heading", name="You won!")).to_be_visible(**SEARCH)
    assert player.get(f"/api/v1/games/{game_id}").json()["aids"] == ["solver", "undo"]


@pytest.mark.parametrize("signed_in", [True, False])
def test_going_a_long_way_back_takes_a_few_requests_and_shows_its_progress(site, page, signed_in):
    moves = [*LOSING_MOVES, *["t3-t7", "t7-t3"] * 183, "deal"]
    if signed_in:
        open_game(site, page, deal=LOST_DEAL, moves=moves)
    else:
        page.goto(f"{site.url}/play")
        choose_from_menu(page, "Import a record")
        record = LOSING_RECORD.read_text().partition("Moves:")[0] + f"Moves: {len(moves)}\n"
        page.get_by_label("Paste a record").fill(record + " ".join(moves) + "\nEnd\n")
        press(page, "Import")
    expect(page.locator("[data-figure=moves]")).to_contain_text("441")
    strip, progress = page.locator(".table-strip"), []

    def note_progress(route):
        progress.append(strip.locator("p").last.inner_text())
        route.continue_()

    page.route("**/undo", note_progress)
    press(page, "Can I still win?")
    press(page, "Go back 368 moves")

    expect(strip).to_contain_text("This position can be won.", **SEARCH)
    BoardDriver(page).wait_for_view(view_of(BEFORE_THE_MISTAKE))
    steps = range(0, 368, 100) if signed_in else []
    assert progress == [f"Going back: {done} of 368." for done in steps]


def test_a_guest_on_a_phone_gets_a_hint_and_it_is_noted(site, new_page):
    page = new_page(**PHONE)
    page.goto(f"{site.url}/deal/1")
    board = BoardDriver(page)
    with page.expect_response("**/api/v1/coach/hint*") as asked:
        press(page, "Hint")
    expect(page.get_by_role("button", name="Play it")).to_be_visible(**SEARCH)
    hint = site.visitor().get(f"/api/v1/coach/jobs/{asked.value.json()['id']}").json()["result"]
    expect(page.locator(".table-strip")).to_contain_text(hint["reason"])
    expect(board.pile(hint["move"].replace("deal", "stock").split("-")[-1])).to_have_attribute(
        "data-hinted", ""
    )
    assert guest_save(page)["aids"] == ["hint"]
    press(page, "Play it")
    board.wait_for_view(view_of(position_after(1, []).play(Move.parse(hint["move"]))))
    expect(page.locator("[data-hinted]")).to_have_count(0)

    page.context.set_offline(True)
    press(page, "Hint")
    expect(page.locator("#toasts")).to_contain_text("Try again when online")


def test_a_guest_imports_reviews_carries_on_and_exports(site, page):
    page.goto(f"{site.url}/play")
    choose_from_menu(page, "Import a record")
    page.get_by_label("Paste a record").fill(LOSING_RECORD.read_text().replace("t1-f3", "t1-f1"))
    press(page, "Import")
    expect(page.get_by_role("alert").last).to_contain_text("Line 5, move 2: t1-f1 cannot be")
    assert_accessible(page)
    notepad = LOSING_RECORD.read_text().replace("\n", "\r\n").encode("utf-16")
    upload = {"name": "game.txt", "mimeType": "text/plain", "buffer": notepad}
    page.get_by_label("Or choose a file").set_input_files(upload)
    press(page, "Import")
    expect(page.locator("[data-figure=moves]")).to_contain_text("74")
    assert guest_save(page)["imported"] == 74

    choose_from_menu(page, "Review so far")
    expect(page.get_by_text("That run carried off the A♣")).to_be_visible(**SEARCH)
    assert guest_save(page)["aids"] == ["solver"]
    press(page, "Try it again")
    press(page, "End it and go on")
    expect(page.locator("[data-figure=moves]")).to_contain_text("73")

    page.route("**/api/**", lambda route: route.abort())
    choose_from_menu(page, "Export a record")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    record = read_record(download.value.path().read_bytes())
    assert (record.final_position(), record.aids) == (BEFORE_THE_MISTAKE, ("solver",))


def test_a_guest_with_no_network_draws_a_winnable_deal_and_exports_it(new_site, new_page):
    own_site, page = new_site(), new_page(service_workers="allow")
    page.goto(f"{own_site.url}/play")
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    own_site.kill()
    page.goto(f"{own_site.url}/play")
    press(page, "New game")
    page.get_by_label("Winnable, medium").check()
    press(page, "Deal")
    expect(page.get_by_role("dialog")).to_have_count(0)
    deal = guest_save(page)["deal"]
    assert deal in winnable.bundled()["standard-1"]["medium"]
    choose_from_menu(page, "Export a record")
    assert read_record(page.get_by_role("textbox", name="Record").input_value()).number == deal


def test_a_player_exports_a_game_and_pastes_it_back(site, page):
    player, game_id = open_game(site, page, deal="1", moves=["t5-t6"])
    BoardDriver(page).play("deal")
    BoardDriver(page).wait_for_view(view_of(position_after(1, ["t5-t6", "deal"])))
    choose_from_menu(page, "Export a record")
    text = page.get_by_role("textbox", name="Record").input_value()
    page.goto(f"{site.url}/games")
    press(page, "Import a record")
    page.get_by_label("Paste a record").fill(f"Try this\n{text.upper().replace('-', '–')}")
    press(page, "Import")
    page.wait_for_url("**/games/*")
    assert game_id not in page.url
    BoardDriver(page).wait_for_view(view_of(position_after(1, ["t5-t6", "deal"])))
    assert player.get("/api/v1/games").json()["total"] == 2


def test_a_damaged_review_link_says_what_is_wrong(site, page):
    page.goto(f"{site.url}/review#deal=1&moves=deal,t1-")
    expect(page.locator(".review-findings")).to_contain_text("“t1-” is not a move")
