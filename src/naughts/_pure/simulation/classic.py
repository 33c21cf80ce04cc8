"""Random games from the empty 3x3, played as play_games plays them."""

from random import Random

from naughts._pure.assignment.random_play import play
from naughts._pure.core.sfc64 import Dice


def play_block(key: int, block: int, games: int) -> list[int]:
    dice, generator = Dice(key, block), Random()
    words = [half for _ in range(624 // 2) for half in dice.halves()]
    generator.setstate((3, (*words, len(words)), None))
    return [0, *play(games, generator.randrange)[1:]]  # Draws are not listed.
