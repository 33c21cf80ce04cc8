"""The five functions of the assignment. The model answer is the mirror of three."""

from naughts._pure.assignment.random_play import play_games, tic_tac_toe
from naughts.hw5 import open_slots, winner, wizards
