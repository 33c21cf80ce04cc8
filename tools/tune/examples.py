"""The positions of stored games, as the network sees them, and what it should say."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from naughts import Position
from naughts._pure.engine.network import REACH
from naughts._shared.parameters import SCORE_UNIT, SURE
from naughts.opponent import new_searcher
from naughts.position import with_marks
from tools.tune.games import GRIDS, Game

HINDSIGHT = 0.85  # How far a position's chance follows the next one's: TD(lambda).
LEVEL = 200  # A game that ends with a score within this of 0 counts as drawn.
# A cell's place is on a square with a blank border, so that it has all its neighbours.
WIDTH = max(side for side, _ in GRIDS) + 2 * REACH
PLACE, IS_SENSIBLE = 4, 5  # The columns of a cell, after its four patterns.


class Examples(NamedTuple):
    cells: np.ndarray  # Those that matter, of one position after another.
    counts: np.ndarray  # Of each position's cells.
    bests: np.ndarray  # The place that the search chose, or -1 if all lose.
    chances: np.ndarray  # The mover's expected score.
    draws: np.ndarray  # Whether the game was drawn.


def joined(parts: Iterable[Examples]) -> Examples:
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))


def examples_from(games: Iterable[Game]) -> Examples:
    return joined(map(_examples, games))


def _examples(game: Game) -> Examples:
    position = with_marks(Position.empty(game.side, k=game.k), game.opening)
    searcher, scores = new_searcher(1), [s for *_, s in game.turns if s is not None]
    rows, cols = np.divmod(np.arange(game.side**2), game.side)
    places = (rows + REACH) * WIDTH + cols + REACH
    cells = np.zeros((len(game.turns), game.side**2, IS_SENSIBLE + 1), np.uint16)
    bests, chances = [], []
    for (move, best, score), chance in zip(game.turns, _chances(game), strict=True):
        moves, patterns = searcher.network_inputs(position)
        if moves and chance is not None:
            own = cells[len(bests)]
            own[:, :PLACE] = np.frombuffer(patterns, np.uint16).reshape(-1, PLACE)
            own[:, PLACE], own[moves, IS_SENSIBLE] = places, 1
            bests.append(-1 if score is None or score < -SURE else places[best])
            chances.append(chance)
        position = position.play(move)
    matters = cells[: len(bests), :, :PLACE].any(axis=2)
    return Examples(
        cells[: len(bests)][matters],
        matters.sum(axis=1),
        np.array(bests, int),
        np.array(chances, np.float32),
        np.full(len(bests), not scores or abs(scores[-1]) < LEVEL),
    )


def _chances(game: Game) -> list[float | None]:
    """Each turn's, from its score and later ones. A forced move has no score."""
    chances, chance = [], None
    for move, best, score in reversed(game.turns):
        chance = later = 1 - chance if chance is not None and move == best else None
        if score is not None:
            chance = (1 + math.tanh(score / SCORE_UNIT / 2)) / 2
            if later is not None and abs(score) <= SURE:
                chance += HINDSIGHT * (later - chance)
        chances.append(chance)
    return chances[::-1]
