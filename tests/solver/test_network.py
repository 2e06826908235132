"""The hints' network and its search, compiled, in plain Python, and as they are trained."""

import os
import signal
import subprocess
import sys
from functools import reduce

import numpy as np
import pytest

from games.engine import PROFILES, Position
from games.solver import compiler, weights
from games.solver.kernel import digging, inputs, network, search, tableau
from games.solver.packing import pack_state
from games.solver.tree import Outlook
from tests.engine.boards import board
from tests.solver.positions import positions_along, random_game, won_game
from tests.support.programs import ROOT

every_profile = pytest.mark.parametrize("rules", PROFILES.values(), ids=PROFILES)


def samples(rules):
    return [*positions_along(*won_game(rules))[::4], *random_game(2001, rules)[::4]]


def listed(position):
    scratch = [0] * inputs.SCRATCH
    inputs.list_inputs(pack_state(position, blind=True), 0, scratch)
    return scratch


def links(scratch):
    for link in (*range(1, 14), *range(17, 30)):
        start = inputs.LINK_LISTS + link * inputs.LINK_ROOM
        yield scratch[start : scratch[inputs.LINK_ENDS + link]]


def test_the_stored_network_fits_the_kernel():
    assert weights.learnt(weights.HINT_URGE).network.shape == (network.ROWS, network.WIDTH)


@every_profile
def test_inputs_stay_inside_the_network(rules):
    """Compiled code checks no bounds."""
    for scratch in map(listed, samples(rules)):
        lists = scratch[inputs.LISTS : scratch[inputs.BOUNDS + 11]], *links(scratch)
        assert all(0 <= found < inputs.INPUTS for each in lists for found in each)


@every_profile
def test_the_links_count_every_unseen_card(rules):
    for position in samples(rules):
        supplies = (found[1] - inputs.SUPPLY for found in links(listed(position)))
        counted = sum(supply // inputs.COPIES % inputs.COPIES for supply in supplies)
        assert counted == len(position.stock) + sum(len(each.down) for each in position.columns)


def test_digging_says_how_soon_each_run_could_leave():
    delays = listed(board("2C | 9D 5S", "6H", "TC"))[inputs.DELAY_OF + tableau.RUNS :][:5]
    assert delays == [digging.NEVER, 1, 0, digging.NEVER, digging.NEVER]


@every_profile
def test_compiled_and_plain_searches_agree_on_every_score(rules, monkeypatch):
    for position in samples(rules)[::8]:
        state = pack_state(position, blind=True)
        compiled = Outlook(state, weights.learnt(weights.HINT_URGE), 30)
        with monkeypatch.context() as without_numba:
            without_numba.setattr(compiler, "compiled", lambda _: None)
            plain = Outlook(state, weights.learnt(weights.HINT_URGE), 30)
        assert plain.best == compiled.best
        assert np.array_equal(plain.scores[search.ROOT :], compiled.scores[search.ROOT :])


@every_profile
def test_every_line_is_legal_and_leads_to_its_state(rules):
    for position in samples(rules)[::3]:
        outlook = Outlook(pack_state(position, blind=True), weights.learnt(weights.HINT_URGE), 200)
        for node in range(search.ROOT, len(outlook.states), 7):
            reached = pack_state(reduce(Position.play, outlook.line_to(node), position))
            state = outlook.states[node, : len(reached)]
            assert np.array_equal(np.where(state == tableau.UNSEEN, 0, reached), state)


def test_training_scores_a_state_as_the_kernel_will():
    pytest.importorskip("numba")
    from tools.training.model import Model, untrained

    chance = np.random.default_rng(1)
    parameters = {
        name: np.float32(values + chance.normal(0, 0.03, values.shape))
        for name, values in untrained(chance).items()
    }
    model = Model(parameters)
    guide = weights.evaluation_by(*model.in_integers(), (0, 0, 0, 0))
    looks = [Outlook(pack_state(p, blind=True), guide, 1) for p in samples(PROFILES["standard-1"])]
    logits = model.logits(np.array([look.states[search.ROOT] for look in looks]))
    assert [look.scores[search.ROOT] for look in looks] == pytest.approx(200 * logits, abs=3)


def test_training_that_is_killed_goes_on_from_its_last_round(tmp_path):
    pytest.importorskip("numba")
    output = tmp_path / "network.npz"
    options = ["--rounds", "2", "--tasks", "1", "--folder", tmp_path, "--output", output]
    command = [sys.executable, "-m", "tools.training", *options]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, start_new_session=True) as run:
        first = run.stdout.readline()
        os.killpg(run.pid, signal.SIGKILL)
    assert (first[:7], output.exists()) == (b"Round 1", False)
    assert subprocess.check_output(command, cwd=ROOT).startswith(b"Round 2")
    learnt = np.load(output)["network"]
    assert learnt.shape == (network.ROWS, network.WIDTH)
    assert learnt[network.OUTPUT :].any()
