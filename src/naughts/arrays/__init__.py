"""Games and results as NumPy arrays. Only a call loads NumPy."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from naughts._backend import kernels
from naughts._checks import integer_between
from naughts._seeds import key_of, seed_or_new
from naughts.arrays._boards import Boards
from naughts.arrays._numpy import require_memory, require_numpy
from naughts.position import Position, as_position
from naughts.simulation import MAX_GAMES, for_recording
from naughts.strategies import Strategy, as_strategy

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

__all__ = ["Games", "sample_games", "winners"]

# The cells in one call of a kernel: few enough to stay in the cache, and for Ctrl-C.
_CELLS_AT_ONCE = 1 << 18
_MOVE_BYTES, _RESULT_BYTES = 2, 4


@dataclass(frozen=True, eq=False)
class Games:
    """The results of `sample_games`.

    `moves` has a row for each game: the cells in the order played, and then -1.
    `winners` has each game's 'X', 'O' or 'D'.
    """

    moves: "NDArray[np.int16]"
    winners: "NDArray[np.str_]"
    seed: int

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Games):
            return NotImplemented
        import numpy as np

        return (
            self.seed == other.seed
            and np.array_equal(self.moves, other.moves)
            and np.array_equal(self.winners, other.winners)
        )


def sample_games(
    games: int,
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

    games = integer_between(games, "games", 0, MAX_GAMES)
    position = as_position(position)
    x, o = as_strategy(x, "x"), as_strategy(o, "o")
    seed = seed_or_new(seed)
    cells = position.marks.count("-")
    require_memory(games * (cells * _MOVE_BYTES + _RESULT_BYTES), f"{games:,} games")

    sample = Games(np.empty((games, cells), np.int16), np.empty(games, "U1"), seed)
    if position.winner() != "-":
        sample.moves[:], sample.winners[:] = -1, position.winner()
        return sample

    play = for_recording(position, x, o, key_of(seed))
    step = play.block_size * max(_CELLS_AT_ONCE // (play.block_size * cells), 1)
    for first in range(0, games, step):
        moves = sample.moves[first : first + step].reshape(-1)
        results = sample.winners[first : first + step].view(np.uint32)
        moves.view(np.int8).fill(-1)  # As bytes, which is quicker.
        results.fill(ord("D"))
        play(first // play.block_size, len(results), (moves.data, results.data))
    return sample


def winners(boards: "ArrayLike", *, k: int = 3) -> "NDArray[np.str_]":
    """Return 'X', 'O', 'D' or '-' for each board, as `winner` would. Needs NumPy.

    `boards` is n x rows x cols, where X is 1, O is -1 and an open cell is 0.

    >>> winners([[[1, 1, 1], [-1, -1, 0], [0, 0, 0]]]).tolist()
    ['X']
    """
    require_numpy("winners")
    import numpy as np

    given = Boards(boards, k)
    require_memory(len(given) * _RESULT_BYTES, f"the results of {len(given):,} boards")
    results = np.empty(len(given), "U1")
    step = _CELLS_AT_ONCE // len(given.grid.marks)
    for first in range(0, len(given), step):
        marks = given.read(first, first + step).reshape(-1)
        codes = results[first : first + step].view(np.uint32)
        kernels.winners.find_winners(given.grid, marks.data, codes.data)
    return results
