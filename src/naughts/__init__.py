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
from naughts.arrays import Games, sample_games, winners
from naughts.odds import Odds, exact_odds
from naughts.opponent import best_move
from naughts.position import Position
from naughts.simulation import simulate
from naughts.solver import Outcome, Solution, analyse, solve
from naughts.tally import Rate, Tally

__version__ = "0.2.0"

__all__ = [
    "BackendInfo",
    "Games",
    "Odds",
    "Outcome",
    "Position",
    "Rate",
    "Solution",
    "Tally",
    "analyse",
    "backend_info",
    "best_move",
    "exact_odds",
    "open_slots",
    "play_games",
    "sample_games",
    "simulate",
    "solve",
    "tic_tac_toe",
    "winner",
    "winners",
    "wizards",
]
