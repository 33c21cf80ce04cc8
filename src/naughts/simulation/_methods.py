"""Choosing the quickest way to play a run's games.

The method and the size of a block decide what a seed gives, so neither may depend on
the backend or the CPU.
"""

from dataclasses import dataclass
from itertools import compress, count
from typing import Literal

from naughts._backend import kernels
from naughts._shared.record import Record
from naughts._shared.skills import PERFECT, SIMPLE
from naughts.opponent import ALWAYS_SOLVED
from naughts.position import MAX_SIDE, Position
from naughts.simulation._batches import Batches, batch_size
from naughts.simulation._turns import Turns
from naughts.solver import MAX_SOLVED_CELLS
from naughts.strategies import LADDER, Strategy, is_batched, is_plain

_Method = Literal[
    "classic", "bisection", "move_by_move", "shuffle", "lockstep", "windows", "solved"
]

MAX_GAMES = 10**18
_CLASSIC = Position.empty()
_LOCKSTEP_CELLS, _SHUFFLED_CELLS = 64, 127
# A block is large enough to make seeding cheap when compiled, and small enough to
# take about a tenth of a second in pure Python, where Ctrl-C may have to wait for it.
_CLASSIC_BLOCK_GAMES = 1 << 15
_LOCKSTEP_BLOCK_GAMES = 1 << 13
_BLOCK_MOVES = 1 << 16
_BLOCK_TURNS = 1 << 8
_SOLVED_BLOCK_GAMES = 1 << 6
# On the largest grids that is more like a second, since fewer games would leave
# vectors part empty: these are what two of the widest can be trusted to deal.
_WIDEST_BATCH = 512
_BISECTED_GAMES, _MAX_CELLS = 930, MAX_SIDE**2

# Bisection pays for every open cell, and for a whole batch however few the games.
# Playing move by move pays only for the moves made, but more for each.
_FEWEST_TO_BISECT = 500
_CELLS_TO_A_MOVE = 6
_TRIAL_GAMES = 8
_FEWEST_SHUFFLED = 17  # Cells. With fewer, lockstep is as quick.
_FEWEST_IN_VECTORS = 32  # Games from each of many boards.


@dataclass(frozen=True)
class Kernel:
    """Plays games from a first block, and returns how many were won on each move."""

    start: Position
    method: _Method
    block_size: int
    key: int
    levels: tuple[int, int] = (0, 0)  # The side to move comes first.

    def __call__(
        self, first_block: int, games: int, record: Record | None = None
    ) -> list[int]:
        # Looked up here, so that each worker of a cluster uses the backend that it has.
        blocks = self.key, first_block, self.block_size, games
        match self.method:
            case "classic":
                return kernels.move_by_move.play_classic(*blocks)
            case "move_by_move":
                return kernels.move_by_move.play_grid(self.start, *blocks, record)
            case "bisection":
                return kernels.bisection.play_grid(self.start, *blocks)
            case "shuffle":
                assert record
                return kernels.shuffle.play_grid(self.start, *blocks, record)
            case "lockstep":
                play = kernels.lockstep.play_grid
            case "windows":
                play = kernels.windows.play_grid
            case "solved":
                play = kernels.proofs.play_grid
        return play(self.start, self.levels, *blocks, record)


def for_counting(
    start: Position, x: Strategy, o: Strategy, key: int, games: int, threads: int | None
) -> Kernel | Turns:
    if all(isinstance(strategy, str) and strategy == "random" for strategy in (x, o)):
        return Kernel(start, *_plan_random(start, games), key)
    return for_recording(start, x, o, key, threads)


def for_recording(
    start: Position, x: Strategy, o: Strategy, key: int, threads: int | None = None
) -> Kernel | Turns:
    """These make every move in order, so they can write the games down."""
    strategies = (x, o) if start.to_move == "X" else (o, x)
    open_cells = start.marks.count("-")
    names = [strategy for strategy in strategies if isinstance(strategy, str)]
    if any(map(is_batched, strategies)) and not any(map(is_plain, strategies)):
        return Batches(start, strategies, key, batch_size(start, x, o), threads)
    numbers = [SIMPLE.index(name) if name in SIMPLE else PERFECT for name in names]
    is_solved = open_cells <= ALWAYS_SOLVED and len(start.marks) <= MAX_SOLVED_CELLS
    is_solved = is_solved and len(names) == 2 and not LADDER.keys() & names
    if PERFECT in numbers and not is_solved:
        return Turns(start, strategies, key, 1)
    if len(names) < 2:
        return Turns(start, strategies, key, max(_BLOCK_TURNS // open_cells, 1))
    levels = numbers[0], numbers[1]
    if PERFECT in levels:
        return Kernel(start, "solved", _SOLVED_BLOCK_GAMES, key, levels)
    if not any(levels) and _FEWEST_SHUFFLED <= len(start.marks) <= _SHUFFLED_CELLS:
        return Kernel(start, "shuffle", _BLOCK_MOVES // open_cells, key)
    if len(start.marks) <= _LOCKSTEP_CELLS:
        return Kernel(start, "lockstep", _LOCKSTEP_BLOCK_GAMES, key, levels)
    method: _Method = "windows" if any(levels) else "move_by_move"
    return Kernel(start, method, _BLOCK_MOVES // open_cells, key, levels)


def for_boards(grid: Position, levels: tuple[int, int], games: int) -> tuple[bool, int]:
    """For games from many boards: whether to use vectors, and a block's size."""
    cells = len(grid.marks)
    if games >= _FEWEST_IN_VECTORS:
        if any(levels) and cells <= _LOCKSTEP_CELLS:
            return True, _LOCKSTEP_BLOCK_GAMES
        if not any(levels) and _lasts(grid, cells / _CELLS_TO_A_MOVE):
            return True, _WIDEST_BATCH * (_MAX_CELLS // cells)
    return False, _BLOCK_MOVES // cells


def _plan_random(position: Position, games: int) -> tuple[_Method, int]:
    """The method, and the games in a block."""
    open_cells = position.marks.count("-")
    if position == _CLASSIC:
        return "classic", _CLASSIC_BLOCK_GAMES
    if games >= _FEWEST_TO_BISECT and _lasts(position, open_cells / _CELLS_TO_A_MOVE):
        return "bisection", _BISECTED_GAMES * (_MAX_CELLS // open_cells)
    return "move_by_move", _BLOCK_MOVES // open_cells


def _lasts(position: Position, moves: float) -> bool:
    """Whether a game costs this many moves, judging by a few that no tally counts."""
    moves -= (position.rows + position.cols) / 8  # The cost of setting the grid up.
    if moves <= 1:
        return True
    wins = Kernel(position, "move_by_move", _TRIAL_GAMES, key=0)(0, _TRIAL_GAMES)
    wins[-1] += _TRIAL_GAMES - sum(wins)  # A draw is as long as the latest win.
    played = sum(move * wins[move] for move in compress(count(), wins))
    return played >= moves * _TRIAL_GAMES
