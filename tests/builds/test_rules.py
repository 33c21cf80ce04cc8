"""Each of the solver's shortcuts, against a build of its kernel that lacks it.

Brute force reaches only ten open cells. These positions have 20 to 40.
"""

import importlib.util
import math
import random
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from naughts import Position, solve
from naughts._backend import kernels
from naughts._shared.limit import UNLIMITED, Limit

ROOT = Path(__file__).parents[2]
SWITCHES = {  # The text of proof_search.pxi that holds each rule, and that without it.
    "pairs": ("and stops_all(", "and False and stops_all("),
    "weights": ("return weight < HALF << moves or", "return False or"),
    "wins in two": ("if not you.wins and me != state.sides:", "if False:"),
    "cells as good": ("if not moves.shared[move] & moves.tried:", "if True:"),
    "stops of forks": ("if you.wins or not you.threatening:", "if True:"),
}
SHAPES = [
    (5, 5, 4), (5, 6, 4), (4, 9, 4), (4, 12, 4), (6, 6, 4),
    (6, 7, 5), (7, 7, 5), (5, 12, 5), (8, 8, 5), (8, 8, 6),
]  # fmt: skip
POSITIONS = 4000
NODES = 1 << 17  # A position that needs more for a question, with no rule, is left out.


def built_without(rule, folder):
    """It has the kernel's name, but is a module of its own."""
    shutil.copytree(ROOT / "pyx", folder / "pyx")
    shutil.copy(ROOT / "setup.py", folder)
    for other in {"assignment", "engine", "exact", "simulation"}:
        shutil.rmtree(folder / "pyx" / other)
    source, (on, off) = folder / "pyx/solver/proof_search.pxi", SWITCHES[rule]
    assert source.read_text().count(on) == 1
    source.write_text(source.read_text().replace(on, off))
    build = sys.executable, "setup.py", "-q", "build_ext", "--build-lib", "lib"
    subprocess.run(build, cwd=folder, check=True)
    (path,) = folder.glob("lib/naughts/_native/solver.*")
    spec = importlib.util.spec_from_file_location("naughts._native.solver", path)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    assert module.solve is not kernels.solver.solve
    return module


def quiet_position(luck):
    """No threat is on it, and it has no short win. One side has the better cells."""
    while True:
        rows, cols, k = luck.choice(SHAPES)
        position, favoured = Position.empty(rows, cols, k=k), luck.choice("XO")
        for _ in range(rows * cols - luck.randint(20, min(40, rows * cols))):
            cells = luck.sample(position.open_slots(), 4)
            if position.to_move == favoured:
                centre = (rows - 1) / 2, (cols - 1) / 2
                cells.sort(key=lambda cell: math.dist(divmod(cell, cols), centre))
            calm = (after for after in map(position.play, cells) if is_calm(after))
            position = next(calm, position)
        proof = proof_by(kernels.solver, position)
        proof.find_length(NODES, 4)
        if position.marks.count("-") <= 40 and not proof.winner:
            return position


def is_calm(position):
    return not any(kernels.core.winning_moves(position, mark) for mark in "XO")


def proof_by(solver, position):
    return solver.Proof(position, solver.ProofSearch(position, UNLIMITED))


def winner_by(solver, position):
    """With no limit on the moves, which is where pairs are used."""
    (proof := proof_by(solver, position)).find_any_win(NODES)
    return proof.winner


def length_by(solver, position):
    (proof := proof_by(solver, position)).find_length(NODES)
    return proof.moves_left


@pytest.fixture(scope="module")
def positions():
    luck = random.Random(1)
    return [quiet_position(luck) for _ in range(POSITIONS)]


@pytest.mark.parametrize("rule", SWITCHES)
def test_a_rule_changes_no_result(rule, positions, tmp_path):
    plain, compared = built_without(rule, tmp_path), Counter()
    for position in positions:
        if not (winner := winner_by(plain, position)):
            continue
        solution = solve(position)
        assert solution.winner == winner, position
        assert winner_by(kernels.solver, position) in (winner, None), position
        assert winner_by(plain, position.play(solution.move)) in (winner, None), (
            position
        )
        compared["draws" if winner == "D" else "wins"] += 1
        if winner != "D" and (length := length_by(plain, position)):
            assert length_by(kernels.solver, position) in (length, None), position
            compared["long wins"] += length > 8
    assert compared["draws"] > 1000
    assert compared["wins"] > 1000
    assert compared["long wins"] > 200


def test_a_table_that_is_always_full_changes_no_result(positions):
    compared = 0
    for position in positions:
        if found := kernels.solver.solve(position, None, Limit(nodes=NODES, memory=0)):
            assert found[0] == solve(position).winner, position
            compared += 1
    assert compared > 3000
