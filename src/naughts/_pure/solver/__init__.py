"""The search that proves results, on grids of up to 64 cells."""

from naughts._pure.solver.proofs import prove_moves, solve, solve_boards
