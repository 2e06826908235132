import csv
import io
import subprocess

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from games.contests.ranking import ranks_of
from games.tournaments.models import Entrant, Result
from games.tournaments.scoring import points_for, total_of
from games.tournaments.spreadsheet import as_text
from tests.support.programs import program
from tests.support.tournaments import Player


@given(st.lists(st.integers(0, 5)))
def test_a_point_for_playing_one_for_each_player_beaten_and_half_for_a_tie(scores):
    expected = [
        1 + sum(mine < other for other in scores) + (scores.count(mine) - 1) / 2 for mine in scores
    ]
    assert points_for(ranks_of(scores)) == expected


@pytest.mark.parametrize(("points", "total"), [([3], 3), ([3, 2], 3), ([2, None, 1.5], 3.5)])
def test_the_worst_round_is_dropped_once_there_are_two(points, total):
    assert total_of(points, drop_worst=True) == total


def test_dropping_the_worst_round_forgives_an_absence(host, ada, ben, start):
    event = start(host.organise(ada, ben, drop_worst=True))
    ada.play(event, 1)
    host.post(f"{event}/end-round")
    start(event)
    ada.play(event, 1)
    ben.play(event, 3)
    rows = host.post(f"{event}/end-round")["standings"]
    assert [(row["round_points"], row["dropped"], row["points"]) for row in rows] == [
        ([None, 2], 1, 2),
        ([1, 1], 1, 1),
    ]
    assert host.get(f"{event}?offset=1")["standings"] == rows[1:]


@pytest.mark.parametrize(
    ("model", "fault", "found"),
    [
        (Result, {"points": 9}, "its rank and points are stored as"),
        (Entrant, {"points": 9}, "total is not the sum"),
        (Entrant, {"round_points": [9]}, "the standings have other points"),
    ],
)
def test_audit_finds_altered_points(running, host, ada, capsys, model, fault, found):
    ada.play(running, 2)
    host.post(f"{running}/end-round")
    model.objects.update(**fault)
    with pytest.raises(CommandError):
        call_command("audit")
    assert found in capsys.readouterr().out


@pytest.mark.parametrize(
    "name",
    [
        "007",
        "1-2",
        "1e5",
        "3.50",
        "May 5",
        "5 déc",
        "2 pm",
        "TRUE",
        "=1+1",
        "@a",
        "-ada",
        "3. März",
        "1 de enero",
        "Wahr",
    ],
)
def test_a_name_that_looks_like_a_formula_or_a_value_is_kept_as_text(name):
    assert as_text(name) == f"'{name}"


PEOPLE = [
    "Zoé",
    "May",
    "player1",
    "2fast",
    "O'Neil",
    "山田",
    "ʻIolani",
    "7",
    "A1",
    "E5",
    "5h",
    "Mon 5",
]
PEOPLE += ["María 2", "Julia7", "Marco 5", "Mario64", "Jane 5", "Nova 5", "Deco 5", "May_5", "R2D2"]
VALUES = ["007", "1.50", "1e5", "1-", "1-2", "1.2.3", "1 000", "1234567890123456789", "2pm", "True"]
VALUES += ["Jan.5", "Sept 5", "Monday May 5", "5 janv.", "Mrz 5", "Jän 5", "Agosto 5", "faux"]


@pytest.mark.slow
def test_libreoffice_changes_just_the_names_that_are_guarded(tmp_path):
    office = program("localc", install="libreoffice-calc")
    names = [*PEOPLE, *VALUES]
    (tmp_path / "in.csv").write_text("".join(f"{name},{as_text(name)}\n" for name in names))
    changed = set()
    for language in (1033, 2057, 1036, 1031, 3082):  # American, British, French, German, Spanish
        reading = f"--infilter=CSV:44,34,76,1,,{language},false,true"
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        saving = ["--convert-to", "csv:Text - txt - csv (StarCalc):9,34,76", "--outdir", "out"]
        command = [office, "--headless", profile, reading, *saving, "in.csv"]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
        saved = csv.reader((tmp_path / "out/in.csv").read_text().splitlines(), delimiter="\t")
        for name, (bare, guarded) in zip(names, saved, strict=True):
            assert guarded == as_text(name)
            changed |= {name} - {bare}
    assert changed == {name for name in names if as_text(name) != name} == set(VALUES)


@pytest.mark.parametrize("name", PEOPLE)
def test_any_other_name_is_left_alone(name):
    assert as_text(name) == name


@pytest.mark.parametrize(
    ("language", "separator", "head", "points"),
    [
        ("en", ",", "Rank", "1.5"),
        ("fr", ";", "Rang", "1,5"),
        ("de", ";", "Platz", "1,5"),
        ("es", ";", "Puesto", "1,5"),
    ],
)
def test_the_file_suits_its_readers_spreadsheet(
    host, start, client, language, separator, head, points
):
    players = [Player("Zoé"), Player("007")]
    event = start(host.organise(*players, name='Soirée "d’été"'))
    for player in players:
        player.play(event, 1)
    host.post(f"{event}/end-round")
    url = f"/api/v1/tournaments/{event}/results.csv"
    answer = client.get(url, headers={"Accept-Language": language})
    assert answer.content.startswith(b"\xef\xbb\xbf" + head.encode())
    assert answer["Content-Disposition"].endswith("soir%C3%A9e-d%C3%A9t%C3%A9.csv")
    _, *rows = csv.reader(io.StringIO(answer.content.decode("utf-8-sig")), delimiter=separator)
    assert rows == [["1", name, "person", points, points] for name in ("Zoé", "'007")]
