import json
import logging

import pytest

from rouge_noir.server.logs import JsonFormat, TextFormat
from tests.support.metrics import METRICS_TOKEN, metric


def test_metrics_count_play_and_need_their_token_and_logs_are_json(new_site):
    site = new_site(ROUGE_NOIR_METRICS_TOKEN=METRICS_TOKEN, ROUGE_NOIR_LOG_FORMAT="json")
    owner = site.player()
    tab = owner.game_socket(owner.new_game(deal="1"))
    tab.play("deal", "deal"), tab.act("move", move="t1-s")
    assert (metric(site, "sockets"), metric(site, "action_seconds_count")) == (1, 2)
    assert metric(site, "refusals_total", code="illegal") == 1
    assert [client.get("/metrics").status_code for client in (owner, site.visitor())] == [404] * 2
    site.stop()
    lines = [json.loads(line) for line in site.log.splitlines()]
    assert [line["message"][:7] for line in lines] == ["Data fo", "Rouge e", "Press C", "Stopped"]


def test_without_a_token_there_are_no_metrics(site):
    assert site.visitor().get("/metrics", headers={"Authorization": "Bearer"}).status_code == 404


@pytest.mark.parametrize("formatter", [TextFormat(), JsonFormat()], ids=["text", "json"])
@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("cannot reach postgres://me:hunter2@db/site", "hunter2"),
        ("Bearer rn_" + "Ab-3" * 11, "Ab-3"),
        ("seed " + "c0ffee00" * 8, "c0ffee"),
        ("deck 'KD 7H 2C TS AH'", "AH"),
        ("['t1-t2', 'deal', 't10-f3', 't4-s']", "t4-s"),
        ("DETAIL:  Key (email)=(ada@example.org) exists", "ada@"),
        ("Error: /accounts/password/reset/key/1-abcdef/", "abcdef"),
    ],
)
def test_a_log_line_never_carries_a_secret(formatter, text, secret):
    failure = (ValueError, ValueError(text), None)
    line = formatter.format(logging.LogRecord("games", 40, "", 0, "Failed: %s", (text,), failure))
    assert ("Failed" in line, "ValueError" in line, secret in line) == (True, True, False)


def test_a_refusal_is_not_logged_as_a_fault(site):
    before = len(site.log)
    assert site.visitor().post("/api/v1/coach/hint", json={"deal": 1}).status_code == 503
    assert site.log[before:] == ""
    assert site.visitor().get("/guide", headers={"Host": "not a host"}).status_code == 400
    assert len(site.log[before:].splitlines()) == 1
