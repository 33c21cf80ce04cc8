"""What a series shows. Its unit is a pair: one opening, played from both sides.

The two games of a pair are not independent, since the opening favours the same side.
"""

import math
from statistics import NormalDist, fmean, pvariance

RISK = 0.05  # Of each wrong verdict, and of a score outside its interval.
BOUND = math.log((1 - RISK) / RISK)
# A few equal pairs do not show that pairs never vary, so the variance allows for these.
UNSEEN = [0.0, 1.0]


def elo(score: float) -> float:
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


def interval(pairs: list[float]) -> tuple[float, float]:
    """Of the score, given each pair's, from 0 to 1."""
    reach = NormalDist().inv_cdf(1 - RISK / 2) * math.sqrt(_variance_of_mean(pairs))
    return max(fmean(pairs) - reach, 0), min(fmean(pairs) + reach, 1)


def log_likelihood_ratio(pairs: list[float], low_elo: float, high_elo: float) -> float:
    """The sequential test accepts the high lead at BOUND, and the low at -BOUND."""
    low, high = (1 / (1 + 10 ** (-lead / 400)) for lead in (low_elo, high_elo))
    return (high - low) * (fmean(pairs) - (low + high) / 2) / _variance_of_mean(pairs)


def _variance_of_mean(pairs: list[float]) -> float:
    return pvariance(pairs + UNSEEN) / len(pairs)
