"""What someone who writes their own player calls, on one thread."""

import math
import random
from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.measure import Row, calls, per_second, race
from benchmarks.peers import numba_plain, numpy_games, open_spiel
from benchmarks.simulation import PLAIN, check_counts
from naughts import Position, batched, rollout, rollouts, sample_games, simulate

SIX = Position.empty(6, k=4)
ITERATIONS, EXPLORATION = 10_000, 2.0
BOARDS, GAMES = 10_000, 512


class Node:
    __slots__ = "children", "move", "position", "score", "untried", "visits"

    def __init__(self, position: Position, move: int | None = None) -> None:
        self.position, self.move, self.score, self.visits = position, move, 0, 0
        self.children: list[Node] = []
        self.untried: list[int] | None = None


def tree_search(position: Position, iterations: int) -> int | None:
    """UCT as OpenSpiel has it: scores of 1, 0 and -1, and one rollout a leaf."""
    root, sqrt, log = Node(position), math.sqrt, math.log
    for _ in range(iterations):
        node, path = root, [root]
        while node.visits and node.position.winner() == "-":
            if node.untried is None:
                node.untried = node.position.open_slots()
            if untried := node.untried:
                move = untried.pop(int(random.random() * len(untried)))
                node.children.append(best := Node(node.position.play(move), move))
            else:
                spread, most = EXPLORATION * sqrt(log(node.visits)), -math.inf
                for child in node.children:
                    merit = child.score / child.visits + spread / sqrt(child.visits)
                    if merit > most:
                        best, most = child, merit
            path.append(node := best)
        result = rollout(node.position)
        score = 0 if result == "D" else -1 if result == position.to_move else 1
        for node in path:  # Each is scored for the side that moved into it.
            node.visits += 1
            node.score += score
            score = -score
    return max(root.children, key=lambda child: child.visits).move


def first_open(boards: np.ndarray) -> np.ndarray:
    return (boards.reshape(len(boards), -1) == 0).argmax(axis=1)


def different_boards() -> np.ndarray:
    """Each from a random game, after a random number of its moves."""
    rng, found = random.Random(1), set()
    for moves in sample_games(2 * BOARDS, SIX, seed=1).moves.tolist():
        position = SIX
        for cell in moves[: rng.randrange(sum(cell >= 0 for cell in moves))]:
            position = position.play(cell)
        found.add(position)
    return np.array([np.asarray(p) for p in rng.sample(sorted(found, key=str), BOARDS)])


def race_rollouts() -> Row:
    boards = different_boards()
    ours = partial(rollouts, boards, GAMES, k=4, threads=1)
    theirs = partial(numba_plain.boards, boards, GAMES, 4)
    gaps = ours() - theirs()
    assert abs(gaps).max() < 4 * math.sqrt(GAMES)
    assert abs(gaps.sum(axis=0)).max() < 4 * math.sqrt(BOARDS * GAMES)
    return race(
        "`rollouts`, 10,000 6×6 boards, 512 games each",
        calls(ours),
        PLAIN,
        calls(theirs),
        figure=lambda rate: per_second(rate * BOARDS * GAMES),
    )


def run() -> Iterator[Row]:
    for name, position in ("3×3", Position.empty()), ("6×6 k=4", SIX):
        ours, theirs = calls(rollout, position), open_spiel.rollouts(position)
        yield race(f"`rollout`, {name}", ours, "OpenSpiel", theirs)
    yield race(
        "A tree search in Python, 6×6 k=4",
        calls(tree_search, SIX, ITERATIONS),
        "OpenSpiel's `MCTSBot`",
        calls(open_spiel.tree_search(SIX, ITERATIONS, EXPLORATION)),
        figure=lambda rate: per_second(rate * ITERATIONS),
    )
    yield race_rollouts()

    ours = partial(simulate, position=SIX, x=batched(first_open))
    theirs = partial(numpy_games.play, side=6, k=4, x=first_open)
    check_counts(theirs, ours, games=100_000)
    yield race("`simulate`, batched, 6×6 k=4", ours, "NumPy loop", theirs)
