"""Games with every move written down."""

from dataclasses import dataclass

from naughts._arguments import count_between, thread_limit
from naughts._numpy import Cells, Results, equal_fields, np, require_memory
from naughts._seeds import seed_or_new
from naughts.arrays._given import CELLS_AT_ONCE, RESULT_BYTES
from naughts.position import Position, as_int8, as_position
from naughts.simulation import MAX_GAMES, for_recording, spread, threads_for
from naughts.strategies import Strategy, as_strategy, run_key, searches

_MOVE_BYTES = 2


@dataclass(frozen=True, eq=False)
class Games:
    """The results of `sample_games`.

    `moves` has a row for each game: the cells in the order played, and then -1.
    `winners` has each game's 'X', 'O' or 'D'.
    """

    __module__ = "naughts.arrays"  # So that a pickle names nothing private.

    moves: Cells
    winners: Results
    seed: int

    __eq__ = equal_fields


def sample_games(
    games: int | float,
    position: Position | None = None,
    *,
    x: Strategy = "random",
    o: Strategy = "random",
    seed: int | None = None,
    threads: int | None = None,
) -> Games:
    """Play games as `simulate` does, and return every move of each. Needs NumPy.

    >>> sample_games(1, x="easy", seed=1).moves.tolist()
    [[4, 1, 0, 8, 6, 3, 2, -1, -1]]
    """
    games = count_between(games, "games", 0, MAX_GAMES)
    position = as_position(position)
    x, o = as_strategy(x, "x"), as_strategy(o, "o")
    seed, threads = seed_or_new(seed), thread_limit(threads)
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

    key = run_key(seed, position, as_int8(position), x, o)
    play = for_recording(position, x, o, key, threads)
    step = play.block_size
    if not (searches(x) or searches(o)):
        step *= max(CELLS_AT_ONCE // (step * cells), 1)
    spread(record, games, step, threads_for(position, x, o, threads=threads))
    return sample
