"""A test that may stop a series as soon as it is clear which of two leads is true."""

import math

from naughts.tally import Pairs, estimate

RISK = 0.05  # Of each wrong verdict.
BOUND = math.log((1 - RISK) / RISK)


def log_likelihood_ratio(pairs: Pairs, low_elo: float, high_elo: float) -> float:
    """The test accepts the high lead at BOUND, and the low at -BOUND."""
    low, high = (1 / (1 + 10 ** (-lead / 400)) for lead in (low_elo, high_elo))
    score, error = estimate(pairs)
    return (high - low) * (score - (low + high) / 2) / error**2
