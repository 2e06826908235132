import io
import json

import pytest
from django.core.management import CommandError, call_command

from games.engine import Move, Position
from tests.solver.positions import positions_along


class Terminal(io.StringIO):
    def isatty(self):
        return True


def run(*arguments, stderr=None):
    stdout, stderr = io.StringIO(), stderr or io.StringIO()
    call_command(*arguments, stdout=stdout, stderr=stderr)
    return stdout.getvalue(), stderr.getvalue()


def end_of(line, rules="standard-1"):
    return positions_along(Position.deal(line["deal"], rules), map(Move.parse, line["moves"]))[-1]


@pytest.mark.parametrize("rules", ["standard-1", "Classic-1"])
def test_solve_prints_a_winning_line(rules):
    output, errors = run("solve", "2003", "--seconds", "200", "--rules", rules, "--json")
    line = json.loads(output)
    assert (line["deal"], line["verdict"], errors) == ("2003", "winnable", "")
    assert end_of(line, rules).is_won


def test_autoplay_prints_the_game_it_played():
    line = json.loads(run("autoplay", "2003", "--json")[0])
    assert (line["won"], line["cards_home"]) == (end_of(line).is_won, end_of(line).cards_home)


def test_numbers_are_read_as_people_paste_them():
    pasted = ["Deal", "#2,003,", " 12 345 ", "no.", "99999999999999999999"]
    output, _ = run("solve", *pasted, "--seconds", "1e-9", "--json")
    assert [json.loads(line) for line in output.splitlines()] == [
        {"deal": deal, "verdict": "unknown", "moves": []} for deal in ("2003", "12345", "9" * 20)
    ]


def test_a_terminal_gets_progress_that_is_wiped_afterwards():
    output, errors = run("solve", "2003", "--seconds", "200", stderr=Terminal())
    assert output.startswith("Deal 2003: winnable. There is a win in ")
    assert "Deal 2003 (1 of 1): " in errors
    assert errors.split("\r")[-2].isspace()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["solve", "1", "twelve"], "“twelve” is not a deal number"),
        (["solve", "deal"], "“deal” is not a deal number"),
        (["solve", "1-100"], "looks like several deals"),
        (["solve", "1,2,3"], "looks like several deals"),
        (["autoplay", "0"], "Deal numbers run from 1"),
        (["autoplay", "1", "--rules", "spider"], "Choose standard-1 or classic-1"),
        *((["solve", "1", "--seconds", text], "above zero") for text in ("0", "nan", "soon")),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, message):
    with pytest.raises(CommandError, match=message):
        run(*arguments)
