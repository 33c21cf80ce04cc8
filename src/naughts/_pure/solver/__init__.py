"""The search that proves results, on grids of up to 64 cells."""

from naughts._pure.solver.proof_search import ProofSearch
from naughts._pure.solver.proofs import Proof, solve, solve_boards
