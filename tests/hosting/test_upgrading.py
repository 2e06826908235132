"""What a host stored with the first release opens whole. See released/make_v1.py for the data."""

import json
import lzma
import re
import sys
import tarfile
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from games.accounts.models import User
from games.play.models import Deal
from tests.support.accounts import submit
from tests.support.clock import clock_set_to
from tests.support.deals import stock_deal
from tests.support.installs import clone_of_this_checkout
from tests.support.programs import eventually
from tests.support.races import post
from tests.support.rounds import RaceEvent, TournamentEvent
from tests.support.site import Client

RELEASED = Path(__file__).with_name("released")
FACTS = json.loads((RELEASED / "facts-v1.json").read_text())
ANSWERS = json.loads(lzma.decompress((RELEASED / "answers-v1.json.xz").read_bytes()))
MOMENT = datetime.fromisoformat(FACTS["moment"])

# Answers that were wrong then. Each is a pattern for "who asked, the path, and the field".
CORRECTED = [
    # An imported game counted in a profile's statistics.
    r"(/players/importer|importer /account/data) \.body\.(statistics|progress)",
    # Practice on a sealed daily was among the best games.
    r"/players/loser \.body\.best_games",
    # A daily that its deadline closed was dated by that.
    r"/players/leaver \.body\.progress\.0\.at",
    # Others were shown a player's practice, and games that were not won as the best.
    r"^(?!(\w+) \S+/players/\1\b).*/players/\S+ \.body\.(progress|games|total)$",
    r"/players/\w+ \.body\.best_games$",
    # A ghost race passed for practice.
    r"(^loser \S+ \.body\.games\.[26]|/games/tmbxxzc4knvz6p(/replay)? \.body)\.mode$",
    # A visitor was led from a private race's game to its room.
    r"^ /api/v1/games/\w+(/replay)? \.body\.url",
]


WAYS = [
    "data directory",
    "restored into sqlite",
    "restored into postgresql",
    "left on postgresql by 8bc8c1a",
    "left on postgresql by 884c35e",
]


@pytest.fixture(scope="module", params=WAYS)
def upgraded(request, site_factory, tmp_path_factory):
    way, scratch = request.param, tmp_path_factory.mktemp("released")
    url = ""
    if "postgresql" in way:
        url = request.getfixturevalue("postgres").new_database(empty=True)
    key = "" if way == "data directory" else FACTS["secret_key"]
    site = site_factory(
        empty=True, DATABASE_URL=url, ROUGE_NOIR_SECRET_KEY=key, ROUGE_NOIR_DAILY_BACKUPS=""
    )
    if way == "data directory":
        with tarfile.open(RELEASED / "data-v1.tar.xz") as archive:
            for entry in archive:
                (site.directory / entry.name).write_bytes(archive.extractfile(entry).read())
    else:
        backup, restorer = scratch / "backup", site.twin()
        backup.write_bytes(lzma.decompress((RELEASED / "backup-v1.sqlite3.xz").read_bytes()))
        if way.startswith("left"):
            release = clone_of_this_checkout(scratch, way.split()[-1])
            restorer.program = [sys.executable, release.path / "manage.py"]
        restorer.succeed("restore", backup)
    site.was_restored = way.startswith("restored")
    site.settings.update(clock_set_to(MOMENT, scratch))
    yield site.start()
    site.close()
    assert "Traceback" not in site.log, site.log


def player(site, name):
    with site.database():
        return Client(site, User.objects.get(username=name), FACTS["tokens"][name])


def corrected(then):
    """Practice was titled as the daily itself, and some links led others to their own table."""
    if isinstance(then, str):
        yield re.sub("^Daily, ", "Practice: Daily, ", then)
        yield re.sub("^(/daily/2025-03-06)/play$", r"\1", then)
        yield re.sub(r"^/races/ghost/\w+/", "/games/", then)


def differences(then, now, where):
    """Fields may have been added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        for key in then:
            yield from differences(then[key], now.get(key, "(missing)"), f"{where}.{key}")
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from differences(*pair, f"{where}.{index}")
    elif now not in (then, *corrected(then)) and not any(
        re.search(pattern, where) for pattern in CORRECTED
    ):
        yield f"{where} was {then!r:.200}, and is {now!r:.200}"


def test_the_api_answers_as_it_did(upgraded):
    """It comes first, as the other tests play on."""
    visitor, found = upgraded.visitor(), []
    for question, then in ANSWERS.items():
        who, path = question.split(" ")
        headers = {"Authorization": f"Bearer {FACTS['tokens'][who]}"} if who else {}
        if not path.startswith("/api/"):
            headers = {"Cookie": f"rouge_noir_session={FACTS['sessions'][who]}"}
        answer = visitor.get(path, headers=headers)
        visitor.cookies.clear()
        is_json = "json" in answer.headers["Content-Type"]
        now = {"status": answer.status_code, "body": answer.json() if is_json else answer.text}
        found += differences(then, now, f"{question} ")
    assert not found, "\n".join(found)


def test_passwords_work_and_a_deleted_account_stays_shut(upgraded):
    def can_sign_in(name):
        browser = upgraded.visitor()
        submit(browser, "/accounts/login/", login=name, password=FACTS["password"])
        return browser.get("/account").is_success

    assert (can_sign_in("Winner"), can_sign_in("departed")) == (True, False)
    with upgraded.database():
        assert User.objects.get(username__startswith="deleted player").is_deleted
    token = {"Authorization": f"Bearer {FACTS['tokens']['departed']}"}
    assert upgraded.visitor().get("/api/v1/games", headers=token).status_code == 401


def test_what_was_under_way_carries_on(upgraded):
    winner, leaver = player(upgraded, "winner"), player(upgraded, "leaver")
    tab = winner.game_socket(FACTS["in_play"]["id"])
    assert tab.play(*FACTS["in_play"]["wins_by"].split())["status"] == "won"
    assert upgraded.visitor().get(FACTS["live_link"]).status_code == 200
    daily = leaver.game_socket(post(leaver, "/daily/attempt")["id"])
    assert daily.last["seq"] == 10
    assert daily.act("resign")["status"] == "resigned"
    with upgraded.database():
        stock_deal(grade="hard")  # which is drawn only if there is no other
    drawn = post(winner, f"/races/{FACTS['waiting_room']}/start")["fingerprint"]
    assert (drawn in FACTS["stocked"]) == (not upgraded.was_restored)
    for difficulty, number in FACTS["graded"].items():
        assert post(winner, f"/winnable-deals/{difficulty}")["deal"] == number


def test_the_next_day_takes_a_deal_that_was_kept_for_it_unless_a_backup_had_it(upgraded, tmp_path):
    with upgraded.database():
        kept = {deal.fingerprint for deal in Deal.objects.filter(sealed_at=None)}
        if upgraded.was_restored:
            stock_deal(1)
    unused = {*FACTS["stocked"], *FACTS["reserved"]}
    assert kept & unused == (set() if upgraded.was_restored else unused)
    upgraded.settings.update(clock_set_to(MOMENT + timedelta(days=1), tmp_path))
    upgraded.restart()
    visitor = upgraded.visitor()
    fingerprint = visitor.get("/api/v1/daily").json()["fingerprint"]
    assert (fingerprint in unused) == (not upgraded.was_restored)
    solution = f"/api/v1/daily/days/{MOMENT.date()}/solution"
    eventually(lambda: visitor.get(solution).is_success, "the last day to be sealed")


def test_the_audit_is_clean(upgraded):
    audit = upgraded.run("audit", "--all")
    assert audit.returncode == 0, audit.stdout + audit.stderr


def test_rounds_that_are_in_play_go_on_or_end_after_the_upgrade(new_site):
    site = new_site()
    kinds = (RaceEvent, TournamentEvent, TournamentEvent)
    *going_on, ending = events = [kind(site.person(), site.person()) for kind in kinds]
    for event in events:
        event.wind(5)
        table = event.table(0)
        table.play(event.line[0])
        table.act("resign")
    site.kill()
    for event in events:
        event.wind(25 * 60)
    with site.database():
        MigrationExecutor(connection).migrate([("play", "0009_remove_game_imported")])
        with connection.cursor() as cursor:
            marking = "UPDATE tournaments_round SET ending = true WHERE tournament_id = %s"
            cursor.execute(marking, [ending.id])
    site.start()
    for event in going_on:
        assert event.ends_at(), "it knows that someone has finished"
        assert event.table(1).last["status"] == "playing"
    eventually(lambda: ending.state()["status"] == "finished")
    site.succeed("audit")
