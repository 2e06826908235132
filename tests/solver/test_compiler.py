"""What a fresh process loads, and how it copes without numba or a place for its cache."""

import os
import shutil
import subprocess
import sys

import pytest

from games.engine import Position, view_of
from games.solver import hint, solve, warm_up
from tests.solver.positions import won_game
from tests.support.programs import ROOT

_PRELUDE = """
import sys
from games.engine import Position, view_of
from games.solver import *
"""


def run(code, folder=ROOT, **environment):
    return subprocess.run(
        [sys.executable, "-c", _PRELUDE + code],
        cwd=folder,
        env={**os.environ, **environment},
        capture_output=True,
        encoding="utf-8",
        check=True,
    ).stdout.strip()


def test_importing_loads_no_heavy_library():
    assert run("print('numpy' in sys.modules)") == "False"


def test_without_numba_the_answers_are_the_same():
    start, line = won_game()
    position = start
    for move in line[:90]:
        position = position.play(move)
    code = f"""
sys.modules['numba'] = None
from games.engine import *
position = {position!r}
print(ascii((warm_up(), solve(position, 600, nodes=3000), hint(view_of(Position.deal(2001))))))
"""
    here = solve(position, 600, nodes=3000), hint(view_of(Position.deal(2001)))
    assert run(code) == ascii((False, *here))


@pytest.fixture
def installed(tmp_path):
    """Runs the search in a copy of the solver, giving its result and what the cache did."""
    if not warm_up():
        pytest.skip("numba is not installed")
    for package in ("engine", "solver"):
        ignore = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / "games" / package, tmp_path / "games" / package, ignore=ignore)
    (tmp_path / "games/__init__.py").touch()
    code = """
from games.solver.planning import glance
print(len(glance(Position.deal(1), 400)))
"""
    environment = {"NUMBA_DEBUG_CACHE": "1", "NUMBA_CACHE_DIR": "", "PYTHONPATH": ""}
    home = {"HOME": str(tmp_path / "home"), "XDG_CACHE_HOME": str(tmp_path / "home/cache")}

    def search():
        *log, moves = run(code, tmp_path, **environment, **home).splitlines()
        return int(moves), {word for word in ("saved", "loaded") if f"data {word}" in str(log)}

    return search


@pytest.mark.slow
def test_the_cache_is_used_until_it_is_damaged_or_a_called_function_changes(installed, tmp_path):
    moves, log = installed()
    assert (moves > 0, log) == (True, {"saved"})
    assert installed() == (moves, {"loaded"})
    [file] = tmp_path.rglob("*.nbc")
    file.write_bytes(file.read_bytes()[:1000])
    assert installed()[0] == moves
    assert installed() == (moves, {"saved"})
    with (tmp_path / "games/solver/kernel/tableau.py").open("a", encoding="utf-8") as source:
        source.write("\ndef list_moves(states, at, blind, moves):\n    return 0\n")
    assert installed() == (0, {"saved"})


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="the user's cache folder is not in HOME")
def test_a_package_that_cannot_be_written_uses_the_users_cache_or_none(installed, tmp_path):
    # A file in a folder's place stops root too.
    for path in ("games/solver/__pycache__", "games/solver/kernel/__pycache__", "home"):
        (tmp_path / path).touch()
    moves, log = installed()
    assert (moves > 0, log) == (True, set())
    (tmp_path / "home").unlink()
    assert [installed(), installed()] == [(moves, {"saved"}), (moves, {"loaded"})]
