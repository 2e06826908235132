"""What a fresh process loads, and how it copes without numba or a place for its cache."""

import os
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
from games.solver import compiler
"""


def run(code, **environment):
    return subprocess.run(
        [sys.executable, "-c", _PRELUDE + code],
        cwd=ROOT,
        env={**os.environ, **environment},
        capture_output=True,
        encoding="utf-8",
        check=True,
    ).stdout.strip()


def test_importing_loads_no_heavy_library_and_a_quick_win_compiles_nothing():
    code = """
print('numpy' in sys.modules)
quick_win(Position.deal(1))
print('numba' in sys.modules)
"""
    assert run(code).split() == ["False", "False"]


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


def test_a_second_process_loads_the_search_from_disk():
    if not warm_up():
        pytest.skip("numba is not installed")
    assert run("print(compiler._compile().cache_hits)") == "1"


def test_it_compiles_even_if_no_cache_can_be_written(tmp_path):
    pytest.importorskip("numba")
    (tmp_path / "file").touch()
    nowhere = {
        "NUMBA_CACHE_DIR": str(tmp_path / "file" / "cache"),
        "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator",
    }
    assert run("print(warm_up(), compiler._compile().cache_hits)", **nowhere) == "True 0"
