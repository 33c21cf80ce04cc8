"""Choosing the quickest way to play a run's games.

The method and the size of a block decide what a seed gives, so neither may depend on
the backend or the CPU.
"""

from dataclasses import dataclass
from itertools import compress, count

from naughts._backend import kernels
from naughts._shared.blocks import Method, Record
from naughts._shared.skills import SKILLS
from naughts.position import MAX_SIDE, Position
from naughts.simulation._batches import Batches, are_batched, batch_size
from naughts.simulation._turns import Turns
from naughts.strategies import Strategy, is_simple, searches

MAX_GAMES = 10**18
_CLASSIC = Position.empty()
_LOCKSTEP_CELLS, _SHUFFLED_CELLS, _GOMOKU_CELLS = 64, 127, 225
# A block is large enough to make seeding cheap when compiled, and small enough to
# take about a tenth of a second in pure Python, where Ctrl-C may have to wait for it.
_CLASSIC_BLOCK_GAMES = 1 << 15
_LOCKSTEP_BLOCK_GAMES = 1 << 13
_GOMOKU_BLOCK_GAMES = 1 << 10
_BLOCK_MOVES = 1 << 16
_BLOCK_TURNS = 1 << 8
# On the largest grids that is more like a second, since fewer games would leave
# vectors part empty: these fill the widest.
_BISECTED_GAMES, _MAX_CELLS = 512, MAX_SIDE**2

# Bisection pays for every open cell, and for a whole batch however few the games.
# Playing move by move pays only for the moves made, but more for each.
_FEWEST_IN_VECTORS = 32  # Games, from one board.
_CELLS_TO_A_MOVE = 6
_TRIAL_GAMES = 8
_FEWEST_SHUFFLED = 17  # Cells. With fewer, lockstep is as quick.


@dataclass(frozen=True)
class Kernel:
    """Plays games from a first block, and returns how many were won on each move."""

    start: Position
    method: Method
    block_size: int
    key: int
    skills: tuple[int, int] = (0, 0)  # X's and O's.

    def __call__(
        self, first_block: int, games: int, record: Record | None = None
    ) -> list[int]:
        # Looked up here, so that each worker of a cluster uses the backend that it has.
        rules = self.start, self.method, self.skills, self.key
        return kernels.simulation.play_blocks(
            *rules, first_block, self.block_size, games, record
        )


def for_counting(
    start: Position, x: Strategy, o: Strategy, key: int, games: int, threads: int | None
) -> Kernel | Turns:
    skills = [SKILLS[strategy] for strategy in (x, o) if is_simple(strategy)]
    if skills == [SKILLS["random"]] * 2:
        if start == _CLASSIC:
            return Kernel(start, "classic", _CLASSIC_BLOCK_GAMES, key)
        return Kernel(start, *method_for(start, (0, 0), games), key)
    if skills == [SKILLS["medium"]] * 2 and _is_quiet_gomoku(start):
        return Kernel(start, "gomoku", _GOMOKU_BLOCK_GAMES, key)
    return for_recording(start, x, o, key, threads)


def for_recording(
    start: Position, x: Strategy, o: Strategy, key: int, threads: int | None = None
) -> Kernel | Turns:
    """These make every move in order, so they can write the games down."""
    strategies = (x, o) if start.to_move == "X" else (o, x)
    open_cells = start.marks.count("-")
    if is_simple(x) and is_simple(o):
        skills, cells = (SKILLS[x], SKILLS[o]), len(start.marks)
        if not any(skills) and _FEWEST_SHUFFLED <= cells <= _SHUFFLED_CELLS:
            return Kernel(start, "shuffle", _BLOCK_MOVES // open_cells, key)
        if cells <= _LOCKSTEP_CELLS:
            return Kernel(start, "lockstep", _LOCKSTEP_BLOCK_GAMES, key, skills)
        return Kernel(start, "windows", _BLOCK_MOVES // open_cells, key, skills)
    if are_batched(x, o):
        return Batches(start, strategies, key, batch_size(start, x, o), threads)
    turns = 0 if any(map(searches, strategies)) else _BLOCK_TURNS
    return Turns(start, strategies, key, max(turns // open_cells, 1))


def method_for(
    start: Position, skills: tuple[int, int], games: int
) -> tuple[Method, int]:
    """The quickest of those that take any board, and the games in a block."""
    cells = start.marks.count("-")
    if games >= _FEWEST_IN_VECTORS:
        if any(skills) and len(start.marks) <= _LOCKSTEP_CELLS:
            return "lockstep", _LOCKSTEP_BLOCK_GAMES
        if not any(skills) and _lasts(start, cells / _CELLS_TO_A_MOVE):
            return "bisection", _BISECTED_GAMES * (_MAX_CELLS // cells)
    return "windows", _BLOCK_MOVES // cells


def _is_quiet_gomoku(start: Position) -> bool:
    fits = start.k == 5 and _LOCKSTEP_CELLS < len(start.marks) <= _GOMOKU_CELLS
    return fits and not any(kernels.core.winning_moves(start, mark) for mark in "XO")


def _lasts(position: Position, moves: float) -> bool:
    """Whether a game costs this many moves, judging by a few that no tally counts."""
    moves -= (position.rows + position.cols) / 8  # The cost of setting the grid up.
    if moves <= 1:
        return True
    wins = Kernel(position, "windows", _TRIAL_GAMES, key=0)(0, _TRIAL_GAMES)
    wins[-1] += _TRIAL_GAMES - sum(wins)  # A draw is as long as the latest win.
    played = sum(move * wins[move] for move in compress(count(), wins))
    return played >= moves * _TRIAL_GAMES
