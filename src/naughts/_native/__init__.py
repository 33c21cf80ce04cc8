"""Where setup.py puts the extensions that it builds, one from each folder of pyx/."""

from naughts._native import assignment, core, engine, exact, simd, simulation, solver
