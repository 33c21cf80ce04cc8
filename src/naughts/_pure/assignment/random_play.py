"""The tic_tac_toe and play_games of hw5, without judging a whole board at each move."""

import _random
import random
from collections.abc import Callable
from operator import add

from naughts._arguments import not_negative
from naughts._pure.assignment.in_bulk import wins_from

MOVE_ORDERS = 362_880

# The lines through each cell: bits 0-2 are rows, 3-5 columns, 6-7 diagonals.
_LINES_THROUGH = (0x49, 0x11, 0xA1, 0x0A, 0xD2, 0x22, 0x8C, 0x14, 0x64)
_RESULT_BY_MOVE = "DXOXOXOXOX"
# Games: to be worth making the tables, to be worth a batch, and to fit the cache.
_FEWEST_IN_BULK, _SMALLEST_BATCH, _LARGEST_BATCH = 4000, 50, 8192


def tic_tac_toe() -> str:
    return _RESULT_BY_MOVE[won_on(random.randrange(MOVE_ORDERS))]


def play_games(n: int) -> None:
    wins = play(not_negative(n, "n"), random.randrange)
    print(f"X wins: {sum(wins[1::2])}\nO wins: {sum(wins[2::2])}\nDraws: {wins[0]}")


def play(games: int, randrange: Callable[[int], int]) -> list[int]:
    """Item t is the games won on move t, and item 0 the draws."""
    wins = [0] * 10
    if games >= _FEWEST_IN_BULK and (generator := stock_generator(randrange)):
        while games >= _SMALLEST_BATCH:  # A word makes one game at most.
            more = wins_from(generator.randbytes(4 * min(games, _LARGEST_BATCH)))
            wins, games = list(map(add, wins, more)), games - sum(more)
    for _ in range(games):
        wins[won_on(randrange(MOVE_ORDERS))] += 1
    return wins


def stock_generator(randrange: Callable[[int], int]) -> random.Random | None:
    """What it draws from, or None if either has been patched."""
    generator = getattr(randrange, "__self__", None)
    if type(generator) is not random.Random or randrange != generator.randrange:
        return None
    getrandbits = _random.Random.getrandbits.__get__(generator)
    return generator if getrandbits == generator.getrandbits else None


def won_on(choices: int) -> int:
    """The move that wins, from 1, or 0 for a draw. Moves are as in hw5.tic_tac_toe."""
    slots = list(_LINES_THROUGH)
    once = twice = other_once = other_twice = 0  # The lines that each side has marked.
    for left in range(9, 0, -1):
        lines = slots.pop(choices % left)
        choices //= left
        if twice & lines:
            return 10 - left
        twice, other_twice = other_twice, twice | once & lines
        once, other_once = other_once, once | lines
    return 0
