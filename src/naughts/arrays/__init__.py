"""Games and results as NumPy arrays. Only a call loads NumPy."""

from naughts.arrays._boards import Boards
from naughts.arrays._given import symmetries, winners
from naughts.arrays._playing import choose_moves, rollouts
from naughts.arrays._samples import Games, sample_games
from naughts.arrays._solutions import Solutions, solutions

__all__ = [
    "Boards",
    "Games",
    "Solutions",
    "choose_moves",
    "rollouts",
    "sample_games",
    "solutions",
    "symmetries",
    "winners",
]
