"""The engine's games against itself, as examples for the network."""

import math
from random import Random
from typing import NamedTuple

from benchmarks.series.openings import random_opening
from naughts import Position
from naughts._backend import kernels
from naughts._pure.engine.shapes import GOMOKU
from naughts._shared.limit import Limit
from naughts._shared.parameters import SCORE_UNIT, SURE, Margins

# Each side and k, with its share of the games.
GRIDS = {(15, 5): 60, (20, 5): 12, (9, 5): 6, (12, 6): 2, (19, 6): 2, (19, 7): 5}
GRIDS |= {(6, 4): 7, (10, 4): 10}
NODES = 1_600
MAX_MOVES = 90  # Games that last longer are mostly drawn, and slowly.
SLIPS = 0.03  # The share of random moves. A search must judge bad moves too.
# With a high k, careful games are nearly all drawn, and teach nothing of a lead. So in
# this share of such games, this share of the moves is wasted on any open cell.
CARELESS_GAMES, WASTED_MOVES = 0.7, 0.4
HINDSIGHT = 0.7  # How far a position's chance follows the next one's: TD(lambda).


class Example(NamedTuple):
    patterns: bytes  # Four for each cell that matters, with the sensible moves first.
    moves: int  # How many are sensible.
    best: int  # Which of those the search chose, or -1 if all lose.
    chance: float  # The mover's expected score.


def examples_from_a_game(weights: bytes, margins: Margins, seed: int) -> list[Example]:
    random = Random(seed)
    [(side, k)] = random.choices(list(GRIDS), list(GRIDS.values()))
    position = random_opening(Position.empty(side, k=k), random)
    searcher = kernels.engine.Searcher(weights, margins, 8 * NODES)
    is_careless = k > GOMOKU and random.random() < CARELESS_GAMES
    turns = []
    while position.winner() == "-" and len(turns) < MAX_MOVES:
        key = random.getrandbits(64)
        best, length, score = searcher.find_move(position, key, Limit(nodes=NODES))
        cells, patterns = searcher.network_inputs(position)
        rows = [patterns[at : at + 8] for at in range(0, len(patterns), 8)]
        others = (row for cell, row in enumerate(rows) if any(row) and cell not in cells)
        patterns = b"".join([*(rows[cell] for cell in cells), *others])
        if length:
            score = 2 * SURE if length % 2 else -2 * SURE
        if best is None:
            turns.append(([], b"", best, 0, False))
            break
        move = best
        if cells and random.random() < (WASTED_MOVES if is_careless else SLIPS):
            move = random.choice(position.open_slots() if is_careless else cells)
        turns.append((cells, patterns, best, score, move == best))
        if length:
            break
        position = position.play(move)

    examples, chance = [], None
    for cells, patterns, best, score, was_played in reversed(turns):
        later = 1 - chance if chance is not None and was_played else None
        chance = _chance(score, later)
        if cells and chance is not None:
            choice = -1 if score is None or score < -SURE else cells.index(best)
            examples.append(Example(patterns, len(cells), choice, chance))
    return examples


def _chance(score: int | None, later: float | None) -> float | None:
    if score is None:  # The move was forced, and so not searched.
        return later
    now = (1 + math.tanh(score / SCORE_UNIT / 2)) / 2
    return (
        now if later is None or abs(score) > SURE else now + HINDSIGHT * (later - now)
    )
