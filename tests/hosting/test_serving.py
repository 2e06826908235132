import re
import sys
from pathlib import Path

import pytest
from django.core.management import call_command


def test_a_started_site_is_ready(site):
    assert site.visitor().get("/healthz").json() == {"status": "ok"}


def test_an_unknown_socket_address_is_explained(site):
    socket = site.player().socket("/ws/v1/nothing")
    assert socket.close_code() == 4404
    assert socket.last["message"] == "There is no socket at this address."


@pytest.mark.parametrize("path", ["/", "/api/v1/docs"])
def test_a_page_loads_only_this_sites_files_compressed_and_cached_for_good(site, path):
    visitor = site.visitor()
    page = visitor.get(path)
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    files = re.findall(r'(?:src|href)="([^"]+\.(?:js|css))"', page.text)
    assert files
    assert all(name.startswith("/static/") for name in files)
    answers = [visitor.get(name).raise_for_status() for name in files]
    assert all("immutable" in answer.headers["Cache-Control"] for answer in answers)
    assert all("Content-Encoding" in each.headers for each in answers if len(each.content) > 1000)


def test_static_files_also_answer_without_the_release_in_the_path(site):
    answer = site.visitor().get("/static/js/board/board.js")
    assert (answer.status_code, "immutable" in answer.headers["Cache-Control"]) == (200, False)


@pytest.mark.skipif(sys.platform != "linux", reason="reads the server's memory from /proc")
def test_a_huge_request_is_refused_without_being_kept(site):
    status = Path(f"/proc/{site.process.pid}/status")

    def peak_megabytes():
        return int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) // 1024

    player = site.player()
    player.new_game()
    before = peak_megabytes()
    answer = player.post("/api/v1/games", content=(b" " * 2**20 for _ in range(100)))
    assert answer.json() == {"detail": "A request can be at most 1,048,576 bytes."}
    assert peak_megabytes() - before < 20


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", "--check", "--dry-run")
