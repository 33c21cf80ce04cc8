"""Random games from the empty 3x3, played as play_games plays them."""

from random import Random

from naughts._pure.assignment.random_play import MOVE_ORDERS, won_on
from naughts._seeds import block_seed


def play_block(key: int, block: int, games: int) -> list[int]:
    generator, wins = Random(block_seed(key, block)), [0] * 10
    for _ in range(games):
        wins[won_on(generator.randrange(MOVE_ORDERS))] += 1
    return [0, *wins[1:]]  # Draws are not listed.
