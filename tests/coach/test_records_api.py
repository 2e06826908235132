import base64
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from games.engine import CLASSIC, STANDARD, Move
from games.engine.records import Record
from games.play.models import Deal, Game
from tests.coach.known_games import LOSING_MOVES, LOSING_RECORD, LOST_DEAL, ranked_game
from tests.support.deals import NUMBERED_WINS, SECRET_WINS
from tests.support.play import seal
from tests.support.programs import ROOT

TEXT = LOSING_RECORD.read_text()


def export(who, game_id):
    return who.get(f"/api/v1/games/{game_id}/record")


def test_a_game_is_exported_as_a_text_file(owner):
    response = export(owner, owner.new_game(deal=LOST_DEAL, moves=LOSING_MOVES))
    assert response.text == TEXT
    assert response["Content-Disposition"] == 'attachment; filename="rouge-et-noir-deal-212.txt"'


def test_a_notepad_file_imports_with_its_aids(owner, caller):
    record = export(owner, owner.new_game(deal="1", moves=["deal"], aids=["hint"])).text
    notepad = base64.b64encode(record.replace("\n", "\r\n").encode("utf-16")).decode()
    friend = caller("remy")
    game = friend.send("/records/import", file=notepad).json()
    assert (game["deal"], game["moves"], game["aids"]) == ("1", 1, ["hint"])
    assert export(friend, game["id"]).text == record


def test_a_win_imported_twice_is_one_game(owner):
    text = str(Record(STANDARD, "1", moves=tuple(map(Move.parse, NUMBERED_WINS["1"]))))
    first, second = (owner.send("/records/import", text=t).json() for t in (text, text.upper()))
    assert (first["status"], first["id"]) == ("won", second["id"])


def test_a_guest_can_have_a_record_read_but_not_kept(guest):
    reading = guest.send("/records/read", text=TEXT).json()
    assert (reading["deal"], reading["moves"], reading["won"]) == (LOST_DEAL, LOSING_MOVES, False)
    assert guest.send("/records/import", text=TEXT).status_code == 401


def test_a_secret_deal_can_be_imported_only_once_it_is_sealed(owner):
    game = ranked_game(owner.user, finished=True)
    for rules in (STANDARD, CLASSIC):
        early = owner.send("/records/import", text=str(Record(rules, seed=game.deal.seed)))
        assert early.status_code == 403
    seal(game.deal)
    imported = owner.send("/records/import", text=export(owner, game.pk).text).json()
    assert Game.objects.get(pk=imported["id"]).deal == game.deal


def test_another_servers_sealed_deal_can_be_imported(owner):
    seed, line = next(iter(SECRET_WINS.items()))
    text = str(Record(STANDARD, seed=seed, moves=tuple(map(Move.parse, line))))
    assert owner.send("/records/import", text=text).json()["status"] == "won"
    assert not Deal.objects.get().in_pool


@pytest.mark.parametrize(
    ("upload", "complaint"),
    [
        ({"text": TEXT.replace("t1-f3", "t1-f1", 1)}, "Line 5, move 2: t1-f1 cannot be played"),
        ({"text": TEXT[:200]}, "cut short"),
        ({"text": TEXT.ljust(256 * 1024 + 1)}, "at most 256 KiB"),
        ({"text": "\0"}, "empty"),
        ({"file": "é"}, "not Base64"),
        ({}, "either text or file"),
    ],
)
def test_a_bad_record_makes_no_game(owner, upload, complaint):
    response = owner.send("/records/import", **upload)
    assert response.status_code == 422
    assert complaint in response.json()["detail"]
    assert not Game.objects.exists()


def test_replay_needs_no_database(tmp_path):
    command = [sys.executable, ROOT / "manage.py", "replay", "-"]
    environment = {"ROUGE_NOIR_DATA_DIR": str(tmp_path)}
    run = subprocess.run(command, input=TEXT.encode("utf-16"), capture_output=True, env=environment)
    assert (run.returncode, run.stderr) == (0, b"")
    assert run.stdout.startswith(b"Deal 212, standard-1: not won after 74 moves, with ")
    assert not list(tmp_path.glob("*.sqlite3"))


def test_replay_tells_a_bad_record_from_a_missing_one(tmp_path):
    (tmp_path / "bad.txt").write_text(TEXT.replace("t1-f3", "t1-f1", 1))
    with pytest.raises(CommandError, match="Line 5, move 2: t1-f1 cannot be played") as bad:
        call_command("replay", str(tmp_path / "bad.txt"))
    with pytest.raises(CommandError, match="Cannot read") as absent:
        call_command("replay", str(tmp_path / "absent.txt"))
    assert (bad.value.returncode, absent.value.returncode) == (1, 2)
