import re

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


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", "--check", "--dry-run")
