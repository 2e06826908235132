"""What a fresh process loads, and how it copes without numba or a place for its cache."""

import os
import subprocess
import sys

import pytest

from games.engine import Position, view_of
from games.solver import hint, machine_code, solve, warm_up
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
print('llvmlite' in sys.modules)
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


def test_a_second_process_loads_the_search_from_disk_and_leaves_numba_out():
    if not warm_up():
        pytest.skip("numba is not installed")
    code = "compiler._compile_elsewhere = None; print(warm_up(), 'numba' in sys.modules)"
    assert run(code) == "True False"


@pytest.fixture
def made(tmp_path, monkeypatch):
    """Asks the cache for code, which is `fresh` if it has to be made."""
    pytest.importorskip("llvmlite")
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return lambda fresh, source="": machine_code.cached("advance", [source], lambda: fresh)


def test_code_is_made_again_when_its_source_changes_or_its_file_is_damaged(made, tmp_path):
    assert [made(b"first"), made(b"second")] == [b"first", b"first"]
    [file] = (tmp_path / "cache").iterdir()
    file.write_bytes(file.read_bytes()[:-1])
    assert [made(b"third"), made(b"fourth", source="new")] == [b"third", b"fourth"]


def test_it_compiles_even_if_no_cache_can_be_written(made, tmp_path):
    (tmp_path / "cache").touch()
    assert [made(b"first"), made(b"second")] == [b"first", b"second"]
