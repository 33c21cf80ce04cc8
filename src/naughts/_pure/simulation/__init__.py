"""Playing and judging games in bulk."""

from naughts._pure.simulation.blocks import play_blocks, play_from_each
from naughts._pure.simulation.boards import (
    drop_finished,
    find_illegal,
    find_unreachable,
    make_moves,
)
from naughts._pure.simulation.rollouts import choose_all, choose_one, play_one
from naughts._pure.simulation.steps import step_boards
from naughts._pure.simulation.turns import play_in_turn
from naughts._pure.simulation.winners import find_winners
