"""Pure-Python mirrors of the kernels in pyx/. Like them, they trust their callers.

These imports are the one list of kernels. Each has a twin at the same path in pyx/.
"""

from naughts._pure.assignment import board, play_games, wizards
from naughts._pure.core import lines, position, tactics
from naughts._pure.engine import root_search
from naughts._pure.exact import odds
from naughts._pure.simulation import (
    bisection,
    boards,
    lockstep,
    move_by_move,
    rollouts,
    shuffle,
    turns,
    windows,
    winners,
)
from naughts._pure.solver import proofs
