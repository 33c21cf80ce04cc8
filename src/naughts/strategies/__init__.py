"""The players that are not people: names, levels, and functions that pick a cell."""

from naughts.strategies._answers import checked_cell, one_each
from naughts.strategies._batched import ask_about_all, batched, is_batched
from naughts.strategies._ladder import LADDER
from naughts.strategies._moves import (
    DEFAULT_SECONDS,
    NAMES,
    STRATEGIES,
    Chooser,
    Strategy,
    as_strategy,
    choose_move,
    is_plain,
    is_simple,
    move_of,
    name_of,
    run_key,
    searches,
)

__all__ = ["batched", "choose_move"]
