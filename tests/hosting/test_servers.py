"""The same application under daphne, as `serve` runs it, and under uvicorn."""

import contextlib
import re
import socket
import sys
from pathlib import Path

import pytest
from websockets.frames import Frame, Opcode

from tests.support.deals import NUMBERED_WINS
from tests.support.metrics import METRICS_TOKEN, metric
from tests.support.programs import ROOT, eventually
from tests.support.site import SERVERS, UVICORN

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads memory from /proc")


@pytest.fixture(scope="module", params=SERVERS)
def site(request, site_factory):
    site = site_factory(server=request.param, ROUGE_NOIR_METRICS_TOKEN=METRICS_TOKEN).start()
    yield site
    site.close()
    assert "Traceback" not in site.log, site.log


def peak_megabytes(site):
    status = Path(f"/proc/{site.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) // 1024


@contextlib.contextmanager
def deaf_socket(owner, game):
    handshake = (
        f"GET /ws/v1/games/{game} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\n"
        "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\nAuthorization: Bearer {owner.token}\r\n\r\n"
    )
    with socket.socket() as link:
        link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        link.settimeout(20)
        link.connect(("127.0.0.1", owner.site.port))
        link.sendall(handshake.encode())
        assert link.recv(12) == b"HTTP/1.1 101"
        yield link


def test_the_manual_gives_the_command_that_is_tested():
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    assert UVICORN in " ".join(manual.replace("\\\n", "").split())


def test_pages_files_and_translations_are_served(site):
    page = site.visitor().get("/guide", headers={"Accept-Language": "fr"}).raise_for_status()
    assert "Règles" in page.text or "règles" in page.text
    site.visitor().get(re.search(r'href="([^"]+\.css)"', page.text)[1]).raise_for_status()


def test_a_game_is_won_in_one_tab_and_seen_in_another(site):
    owner = site.player()
    game = owner.new_game(deal="1")
    here, there, closed = (owner.game_socket(game) for _ in range(3))
    closed.close()
    for move in NUMBERED_WINS["1"]:
        here.play(move)
    assert there.until(lambda state: state["status"] == "won")["view"] == here.last["view"]


@needs_linux
def test_a_huge_request_is_refused_without_being_kept(site):
    player = site.player()
    player.new_game()
    before = peak_megabytes(site)
    answer = player.post("/api/v1/games", content=(b" " * 2**20 for _ in range(100)))
    assert answer.json() == {"detail": "A request can be at most 1,048,576 bytes."}
    assert peak_megabytes(site) - before < 20


@needs_linux
def test_a_flood_of_large_messages_is_not_kept(site):
    owner = site.player()
    tab, before = owner.game_socket(owner.new_game()), peak_megabytes(site)
    for _ in range(100):
        tab.raw.send("x" * 1_000_000)
    assert {tab.receive()["code"] for _ in range(100)} == {"malformed"}
    assert peak_megabytes(site) - before < 30


def test_a_tab_that_never_reads_is_dropped_and_holds_up_no_other(site):
    owner = site.player()
    game = owner.new_game(deal="1")
    with deaf_socket(owner, game) as deaf:
        with contextlib.suppress(OSError):
            deaf.sendall(Frame(Opcode.TEXT, b"{").serialize(mask=True) * 30_000)
        eventually(lambda: metric(site, "slow_readers_total") == 1, "it to be dropped")
        assert owner.game_socket(game).play("deal")["seq"] == 1


def test_uvicorn_makes_a_new_site_guards_it_and_stops_cleanly(new_site):
    site = new_site(server="uvicorn", empty=True)
    owner = site.player()
    tab = owner.game_socket(game := owner.new_game(deal="1"))
    tab.play("deal")
    site.succeed("backup", site.directory / "copy.sqlite3")
    refused = site.run("restore", site.directory / "copy.sqlite3", input="yes\n")
    assert (refused.returncode, "running" in refused.stderr) == (1, True)
    site.stop()
    assert tab.close_code() == 1012
    assert owner.on(site.start()).game_socket(game).last["seq"] == 1


def test_uvicorn_will_not_show_debugging_pages(site_factory):
    site = site_factory(server="uvicorn", ROUGE_NOIR_DEBUG="on")
    with pytest.raises(AssertionError, match="ROUGE_NOIR_DEBUG works only with"):
        site.start()
