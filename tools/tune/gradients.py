"""The network of _pure/engine/network.py in floating point, with its gradients.

The slope of a thing, or its `d_`, is that of the error with respect to it.
"""

import numpy as np
from numba import float32, njit

from naughts._pure.engine import network
from naughts._pure.engine.network import FEATURES, OFFERS, REACH
from naughts._shared.parameters import SCORE_UNIT
from tools.tune.examples import IS_SENSIBLE, PLACE, WIDTH
from tools.tune.traits import PROMISING

POOL = np.float32(2**-network.POOL_BITS)
OFFER = np.float32(2 ** (network.WEIGHT_BITS - network.USE_BITS))
MOST_HIDDEN = np.float32(network.MAX_HIDDEN / 2**network.WEIGHT_BITS)
DRAW_HANDICAP = network.DRAW_HANDICAP / SCORE_UNIT
MAX_DRAW, BLUR = network.MAX_DRAW / SCORE_UNIT, network.BLUR / SCORE_UNIT
MOVE_WEIGHT, DRAW_WEIGHT = 0.1, 0.02  # Beside the chance. All are cross-entropies.
SLIGHT = 1e-4  # A move with less of a slope is not worth the time.
INPUTS = 2 * FEATURES
STEPS = 1, WIDTH, WIDTH + 1, WIDTH - 1
ZERO = np.float32(0)

compiled = njit(fastmath=True, nogil=True, error_model="numpy")


@compiled
def learn(batch, examples, starts, net, slopes):
    """Add the batch's gradients to `slopes`, and return the totals of its errors.

    Those are the chance's squared, the move's in bits, and how many had a best move. A
    row of `by_pattern`, or of `thresholds`, is here the mover's and then the other's.
    """
    by_pattern, thresholds, to_hidden, biases, to_outcomes, to_wants, near_rows = net
    d_pattern, d_thresholds, d_hidden, d_biases, d_outcomes, d_wants, d_near = slopes
    features = np.empty((WIDTH**2, INPUTS), float32)
    slope, errors = np.empty(INPUTS, float32), np.zeros(3)
    for example in batch:
        cells = examples.cells[starts[example] : starts[example + 1]]
        inputs = np.zeros(INPUTS, float32)
        for cell in range(len(cells)):
            a, b, c, d = cells[cell, 0], cells[cell, 1], cells[cell, 2], cells[cell, 3]
            for i in range(INPUTS):
                total = by_pattern[a, i] + by_pattern[b, i] + by_pattern[c, i]
                feature = max(total + by_pattern[d, i] - thresholds[0, i], ZERO)
                features[cell, i] = feature
                inputs[i] += POOL * feature
        hidden = np.clip(to_hidden @ inputs + biases[0], ZERO, MOST_HIDDEN)
        chance, drawn = examples.chances[example], examples.draws[example]
        outcomes_slope = _judge(to_outcomes @ hidden, chance, drawn, errors)
        wants, wants_slope = hidden @ to_wants, np.zeros(INPUTS + OFFERS, float32)
        misses = np.zeros(len(cells), float32)
        best, ours = examples.bests[example], (cells, features, wants, near_rows)
        if best >= 0:
            errors[1] += _choose(best, ours, misses, wants_slope, d_near)
            errors[2] += 1

        hidden_slope = outcomes_slope @ to_outcomes + to_wants @ wants_slope
        hidden_slope *= (hidden > 0) & (hidden < MOST_HIDDEN)
        inputs_slope = POOL * (hidden_slope @ to_hidden)
        for unit in np.flatnonzero(hidden):
            d_biases[0, unit] += hidden_slope[unit]
            for i in range(len(outcomes_slope)):
                d_outcomes[i, unit] += outcomes_slope[i] * hidden[unit]
            for i in range(INPUTS + OFFERS):
                d_wants[unit, i] += hidden[unit] * wants_slope[i]
            for i in range(INPUTS):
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


@compiled
def _judge(outcomes, chance, drawn, errors):
    """Returns the slopes of the lead and the draw."""
    lead, draw = outcomes[0] / 2, outcomes[1] - DRAW_HANDICAP
    ahead, winning = _log_of_sum(lead, min(draw, MAX_DRAW))
    behind, losing = _log_of_sum(-lead, min(draw, MAX_DRAW))
    miss = _chance(ahead - behind) - chance
    errors[0] += miss**2
    # A draw's odds are halved in the score, since each side has a half of it.
    draw_miss = _chance(draw + np.log(2) - _log_of_sum(lead, -lead)[0]) - drawn
    draw_slope = DRAW_WEIGHT * draw_miss + miss * (losing - winning) * (draw < MAX_DRAW)
    return np.array([miss * (winning + losing) / 2, draw_slope], float32)


@compiled
def _log_of_sum(a, b):
    """And the share of it that is a's."""
    overlap = max(BLUR - abs(a - b), 0)
    share = overlap / (2 * BLUR)
    return max(a, b) + overlap * share / 2, 1 - share if a > b else share


@compiled
def _chance(log_of_odds):
    return (1 + np.tanh(log_of_odds / 2)) / 2


@compiled
def _choose(best, ours, misses, wants_slope, d_near):
    """Returns the surprise at the best move. `misses` gets the slope of each rating."""
    cells, features, wants, near_rows = ours
    offers = np.zeros((WIDTH**2, OFFERS), float32)
    offers_slope = np.zeros_like(offers)
    near = np.zeros((len(cells), 4, OFFERS), float32)
    worths = OFFER * wants[INPUTS:]
    for cell in range(len(cells)):
        a, b, c, d = cells[cell, 0], cells[cell, 1], cells[cell, 2], cells[cell, 3]
        place = cells[cell, PLACE]
        promises = PROMISING[a] | PROMISING[b] | PROMISING[c] | PROMISING[d]
        for i in range(OFFERS if promises else 0):
            total = near_rows[a, i] + near_rows[b, i] + near_rows[c, i]
            offers[place, i] = max(total + near_rows[d, i], ZERO)
    moves = np.flatnonzero(cells[:, IS_SENSIBLE])
    ratings = np.zeros(len(moves), float32)
    for number, cell in enumerate(moves):
        rating = ZERO
        for i in range(INPUTS):
            rating += wants[i] * features[cell, i]
        for direction, step in enumerate(STEPS):
            pattern = cells[cell, direction]
            for distance in range(1, REACH + 1):
                up = np.uint64(cells[cell, PLACE] + distance * step)
                down = np.uint64(cells[cell, PLACE] - distance * step)
                for i in range(OFFERS):
                    near[cell, direction, i] += offers[up, i] + offers[down, i]
            for i in range(OFFERS):
                use = near_rows[pattern, OFFERS + i]
                rating += worths[i] * near[cell, direction, i] * use
        ratings[number] = rating
    shares = np.exp2(np.maximum(ratings - ratings.max(), float32(-40)))
    shares /= shares.sum()
    is_best = cells[:, PLACE][moves] == best
    misses[moves] = MOVE_WEIGHT * (shares - is_best)

    slope = np.empty(OFFERS, float32)
    for cell in np.flatnonzero(np.abs(misses) > SLIGHT):
        miss = misses[cell]
        for i in range(INPUTS):
            wants_slope[i] += miss * features[cell, i]
        for direction, step in enumerate(STEPS):
            pattern = cells[cell, direction]
            for i in range(OFFERS):
                use, total = near_rows[pattern, OFFERS + i], near[cell, direction, i]
                wants_slope[INPUTS + i] += miss * OFFER * total * use
                d_near[pattern, OFFERS + i] += miss * worths[i] * total
                slope[i] = miss * worths[i] * use
            for distance in range(-REACH, REACH + 1):
                place = np.uint64(cells[cell, PLACE] + distance * step)
                for i in range(OFFERS if distance else 0):
                    offers_slope[place, i] += slope[i]
    for cell in range(len(cells)):
        place = cells[cell, PLACE]
        for i in range(OFFERS):
            slope[i] = float32(offers[place, i] > 0) * offers_slope[place, i]
        for direction in range(4):
            pattern = cells[cell, direction]
            for i in range(OFFERS):
                d_near[pattern, i] += slope[i]
    return -np.log2(shares[is_best].sum())
