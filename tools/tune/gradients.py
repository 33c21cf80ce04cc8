"""The network of _pure/engine/network.py in floating point, with its gradients."""

import numpy as np
from numba import float32, njit

from naughts._pure.engine.network import FEATURES, MAX_HIDDEN, POOL_BITS, WEIGHT_BITS

POOL = np.float32(2**-POOL_BITS)
MOST_HIDDEN = np.float32(MAX_HIDDEN / 2**WEIGHT_BITS)
MOVE_WEIGHT = 0.1  # Of the choice of move, beside the chance. Both are cross-entropies.
INPUTS = 2 * FEATURES
ZERO = np.float32(0)


@njit(fastmath=True, nogil=True, error_model="numpy")
def learn(batch, examples, net, slopes):
    """Add the batch's gradients to `slopes`, and return its two errors.

    A row of `by_pattern`, or of `thresholds`, is here the mover's and then the other's.
    """
    patterns, starts, move_counts, bests, chances = examples
    by_pattern, thresholds, to_hidden, biases, to_score, to_wants = net
    d_pattern, d_thresholds, d_hidden, d_biases, d_score, d_wants = slopes
    features = np.empty(((starts[batch + 1] - starts[batch]).max(), INPUTS), float32)
    slope, errors = np.empty(INPUTS, float32), np.zeros(2)
    for example in batch:
        cells = patterns[starts[example] : starts[example + 1]]
        moves, best = move_counts[example], bests[example]

        inputs = np.zeros(INPUTS, float32)
        for cell in range(len(cells)):
            a, b, c, d = cells[cell, 0], cells[cell, 1], cells[cell, 2], cells[cell, 3]
            for i in range(INPUTS):
                total = by_pattern[a, i] + by_pattern[b, i] + by_pattern[c, i]
                feature = max(total + by_pattern[d, i] - thresholds[0, i], ZERO)
                features[cell, i] = feature
                inputs[i] += POOL * feature
        hidden = np.clip(to_hidden @ inputs + biases[0], ZERO, MOST_HIDDEN)
        miss = float32(1 / (1 + np.exp(-to_score[0] @ hidden)) - chances[example])
        errors[0] += miss**2
        wants, misses = hidden @ to_wants, np.zeros(len(cells), float32)
        if best >= 0:
            ratings = features[:moves] @ wants
            shares = np.exp2(np.maximum(ratings - ratings.max(), float32(-40)))
            misses[:moves] = shares / shares.sum()
            errors[1] -= np.log2(misses[best])
            misses[best] -= 1
            misses *= MOVE_WEIGHT

        wants_slope = misses[:moves] @ features[:moves]
        hidden_slope = miss * to_score[0] + to_wants @ wants_slope
        hidden_slope *= (hidden > 0) & (hidden < MOST_HIDDEN)
        inputs_slope = POOL * (hidden_slope @ to_hidden)
        for unit in range(len(hidden)):
            d_score[0, unit] += miss * hidden[unit]
            d_biases[0, unit] += hidden_slope[unit]
            for i in range(INPUTS):
                d_wants[unit, i] += hidden[unit] * wants_slope[i]
                d_hidden[unit, i] += hidden_slope[unit] * inputs[i]
        for cell in range(len(cells)):
            for i in range(INPUTS):
                is_on = float32(features[cell, i] > 0)
                slope[i] = is_on * (inputs_slope[i] + misses[cell] * wants[i])
                d_thresholds[0, i] -= slope[i]
            for direction in range(4):
                pattern = cells[cell, direction]
                for i in range(INPUTS):
                    d_pattern[pattern, i] += slope[i]
    return errors
