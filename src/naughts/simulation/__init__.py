"""Many games between two strategies, from any position."""

from naughts.simulation._batches import batch_size, choose_all, play_out, threads_for
from naughts.simulation._compare import compare
from naughts.simulation._methods import MAX_GAMES, for_recording, method_for
from naughts.simulation._schedule import spread
from naughts.simulation._simulate import rollout, simulate
from naughts.simulation._turns import play_in_turn

__all__ = ["compare", "rollout", "simulate"]
