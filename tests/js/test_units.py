"""Runs each of the browser code's unit test files in Node."""

import subprocess
from pathlib import Path

import pytest

from tests.support.programs import ROOT, program

HERE = Path(__file__).parent


@pytest.mark.parametrize(
    "name", sorted(path.relative_to(HERE).as_posix() for path in HERE.rglob("*.test.mjs"))
)
def test_unit_file(name):
    node = program("node", install="Node.js 20 or later")
    result = subprocess.run([node, "--test", HERE / name], cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
