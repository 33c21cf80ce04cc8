"""Noughts and crosses: compiled kernels, with pure-Python mirrors that agree."""

from naughts._backend import (
    BackendInfo,
    backend_info,
    open_slots,
    play_games,
    tic_tac_toe,
    winner,
    wizards,
)
from naughts.arrays import (
    Boards,
    Games,
    Solutions,
    choose_moves,
    rollouts,
    sample_games,
    solutions,
    symmetries,
    winners,
)
from naughts.odds import Odds, exact_odds
from naughts.opponent import Candidate, Remark, best_move, evaluate, review
from naughts.position import Position
from naughts.simulation import compare, rollout, simulate
from naughts.solver import Outcome, Solution, analyse, solve
from naughts.strategies import batched, choose_move
from naughts.tally import Comparison, Rate, Tally

__version__ = "0.17.0"

__all__ = [
    "BackendInfo",
    "Boards",
    "Candidate",
    "Comparison",
    "Games",
    "Odds",
    "Outcome",
    "Position",
    "Rate",
    "Remark",
    "Solution",
    "Solutions",
    "Tally",
    "analyse",
    "backend_info",
    "batched",
    "best_move",
    "choose_move",
    "choose_moves",
    "compare",
    "evaluate",
    "exact_odds",
    "open_slots",
    "play_games",
    "review",
    "rollout",
    "rollouts",
    "sample_games",
    "simulate",
    "solutions",
    "solve",
    "symmetries",
    "tic_tac_toe",
    "winner",
    "winners",
    "wizards",
]


def __getattr__(name: str) -> object:
    """`naughts.rl` loads PettingZoo, so it waits to be asked for."""
    if name != "rl":
        raise AttributeError(f"module 'naughts' has no attribute {name!r}")
    return __import__("naughts.rl").rl
