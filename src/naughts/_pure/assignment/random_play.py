"""The tic_tac_toe and play_games of hw5, without judging a whole board at each move."""

import random

from naughts._arguments import not_negative

MOVE_ORDERS = 362_880

# The lines through each cell: bits 0-2 are rows, 3-5 columns, 6-7 diagonals.
_LINES_THROUGH = (0x49, 0x11, 0xA1, 0x0A, 0xD2, 0x22, 0x8C, 0x14, 0x64)
_RESULT_BY_MOVE = "DXOXOXOXOX"


def tic_tac_toe() -> str:
    return _RESULT_BY_MOVE[won_on(random.randrange(MOVE_ORDERS))]


def play_games(n: int) -> None:
    wins = [0] * 10
    for _ in range(not_negative(n, "n")):
        wins[won_on(random.randrange(MOVE_ORDERS))] += 1
    print(f"X wins: {sum(wins[1::2])}\nO wins: {sum(wins[2::2])}\nDraws: {wins[0]}")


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
