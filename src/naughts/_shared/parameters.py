"""Every number that is tuned, for both twins. tools/tune/recipe.txt says what set them.

The units are:

    depth   Sixteenths of a move.
    score   256ths of the natural log of the odds of winning.
    doubt   Sixteenths of a bit: a move that is half as likely to be best has 16 more.
            It is the network's surprise at the move, less the move's bonuses.

A growth is added to its margin for each move of depth that is left. A side is pressed
when the other could fork.
"""

import os
from functools import cache
from typing import Annotated, NamedTuple

WEIGHTS_FILE = "weights.bin"
SCORE_UNIT = 256
WIN = 30_000  # The score of a win, less the moves that it takes.
SURE = 29_000  # Only a proved win or loss has a score beyond this.


class Margins(NamedTuple):
    """Each has the range that the tuner keeps it within."""

    # The depth that a move costs.
    quiet_cost: Annotated[int, 10, 28] = 18
    threat_cost: Annotated[int, 2, 20] = 5
    # The same, when pressed: for a defence, or for a threat that only delays one.
    defence_cost: Annotated[int, 0, 14] = 3
    delay_cost: Annotated[int, 2, 22] = 4

    # Futility pruning: the score by which a side is too far ahead to fall back.
    futility: Annotated[int, 0, 200] = 63
    futility_growth: Annotated[int, 10, 130] = 79
    # Internal iterative reduction: the depth lost where the table offers no move.
    no_favourite_cut: Annotated[int, 0, 20] = 10
    # Late move reductions: the depth lost, in 64ths of the move's doubt. This growth is
    # for each doubling of the depth.
    late_cut: Annotated[int, 16, 52] = 31
    late_cut_growth: Annotated[int, 3, 23] = 11
    # Late move pruning: the doubt beyond which a move is not tried.
    late_limit: Annotated[int, 20, 84] = 36
    late_limit_growth: Annotated[int, 5, 17] = 11
    # The 64ths of a doubt that count on the expected line, where a score must be exact.
    expected_doubt: Annotated[int, 30, 64] = 56

    # The doubt taken from the move that last refuted at the same ply.
    killer_bonus: Annotated[int, 0, 40] = 15
    # The doubt taken from a move that has always refuted, or added if it never has.
    history_bonus: Annotated[int, 10, 110] = 56
    # How far one result moves a history, in 1024ths for each move of depth.
    history_rate: Annotated[int, 10, 90] = 55

    # Aspiration windows: the score either side of the last, what a miss multiplies that
    # by, and the depth in whole moves from which they are used.
    aspiration: Annotated[int, 15, 125] = 49
    aspiration_factor: Annotated[int, 2, 4] = 2
    aspiration_start: Annotated[int, 2, 6] = 4


@cache
def weights() -> bytes:
    with open(os.path.join(os.path.dirname(__file__), WEIGHTS_FILE), "rb") as file:
        return file.read()
