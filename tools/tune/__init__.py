"""Trains the engine's network, and tunes its margins."""

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Our own threads fill the cores.
