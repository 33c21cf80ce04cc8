"""Games and results as NumPy arrays. Only a call loads NumPy."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from naughts._checks import count_between
from naughts._numpy import equal_fields, require_memory, require_numpy
from naughts._seeds import key_of, seed_or_new
from naughts.arrays._boards import CELLS_AT_ONCE, RESULT_BYTES, Boards
from naughts.arrays._playing import choose_moves, rollouts
from naughts.arrays._solutions import Solutions, solutions
from naughts.position import Position, as_position
from naughts.simulation import MAX_GAMES, Turns, for_recording, spread, threads_for
from naughts.strategies import Strategy, as_strategy, searches

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

__all__ = [
    "Games",
    "Solutions",
    "choose_moves",
    "rollouts",
    "sample_games",
    "solutions",
    "winners",
]

_MOVE_BYTES = 2


@dataclass(frozen=True, eq=False)
class Games:
    """The results of `sample_games`.

    `moves` has a row for each game: the cells in the order played, and then -1.
    `winners` has each game's 'X', 'O' or 'D'.
    """

    moves: "NDArray[np.int16]"
    winners: "NDArray[np.str_]"
    seed: int

    __eq__ = equal_fields


def sample_games(
    games: int | float,
    position: Position | None = None,
    *,
    x: Strategy = "random",
    o: Strategy = "random",
    seed: int | None = None,
) -> Games:
    """Play games as `simulate` does, and return every move of each. Needs NumPy.

    >>> sample_games(1, x="easy", seed=1).moves.tolist()
    [[8, 0, 3, 5, 1, 4, 2, 6, 7]]
    """
    require_numpy("sample_games")
    import numpy as np

    games = count_between(games, "games", 0, MAX_GAMES)
    position = as_position(position)
    x, o = as_strategy(x, "x"), as_strategy(o, "o")
    seed = seed_or_new(seed)
    cells = position.marks.count("-")
    require_memory(games * (cells * _MOVE_BYTES + RESULT_BYTES), f"{games:,} games")

    sample = Games(np.empty((games, cells), np.int16), np.empty(games, "U1"), seed)
    if position.winner() != "-":
        sample.moves[:], sample.winners[:] = -1, position.winner()
        return sample

    def record(first: int, stop: int) -> None:
        moves = sample.moves[first:stop].reshape(-1)
        results = sample.winners[first:stop].view(np.uint32)
        moves.view(np.int8).fill(-1)  # As bytes, which is quicker.
        results.fill(ord("D"))
        play(first // play.block_size, len(results), (moves.data, results.data))

    play = for_recording(position, x, o, key_of(seed))
    step = play.block_size
    if not (searches(x) or searches(o)):
        step *= max(CELLS_AT_ONCE // (step * cells), 1)
    if isinstance(play, Turns):
        spread(record, games, step, threads_for(position, x, o), play.stop)
    else:
        spread(record, games, step)
    return sample


def winners(boards: "ArrayLike", *, k: int = 3) -> "NDArray[np.str_]":
    """Return 'X', 'O', 'D' or '-' for each board, as `winner` would. Needs NumPy.

    `boards` is n x rows x cols, or n x cells if the grid is square. X is 1, O is -1 or
    2, and an open cell is 0.

    >>> winners([[[1, 1, 1], [-1, -1, 0], [0, 0, 0]]]).tolist()
    ['X']
    """
    require_numpy("winners")
    return Boards(boards, k).judge()
