"""The tic_tac_toe and play_games of hw5, without judging a whole board at each move."""

import random

from naughts._checks import not_negative
from naughts._pure.assignment.classic import MOVE_ORDERS, winning_move

_RESULT_BY_MOVE = "DXOXOXOXOX"


def tic_tac_toe() -> str:
    """Play one random game and return 'X', 'O' or 'D'."""
    return _RESULT_BY_MOVE[winning_move(random.randrange(MOVE_ORDERS))]


def play_games(n: int) -> None:
    """Play n random games and print the numbers of X wins, O wins and draws."""
    wins = [0] * 10
    for _ in range(not_negative(n, "n")):
        wins[winning_move(random.randrange(MOVE_ORDERS))] += 1
    print(f"X wins: {sum(wins[1::2])}\nO wins: {sum(wins[2::2])}\nDraws: {wins[0]}")
