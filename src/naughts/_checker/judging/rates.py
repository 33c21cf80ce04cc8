"""Checking tic_tac_toe: by watching some games, and by how often each side wins."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import astuple
from itertools import count

from naughts._checker.findings import Judgement, Problem
from naughts._checker.judging.games import judge
from naughts._checker.running.calls import Call, wrong
from naughts._checker.running.child import MOST_GAMES
from naughts._checker.running.program import Program
from naughts.odds import exact_odds

RESULTS = "'X'", "'O'", "'D'"
_EXPECTED = "'X', 'O' or 'D'"
_WATCHED, _FEWEST = 500, 20_000  # Games.
_TOO_FAR = 0.02
_SIGMAS = 5  # Chance strays this far less than once in a million.
_RATES = "X {:.1%}, O {:.1%}, D {:.1%}"
_EXACT = [float(chance) for chance in astuple(exact_odds())]


def check_tic_tac_toe(program: Program) -> Judgement:
    watched = program.call("tic_tac_toe", [()] * _WATCHED, watch=True)
    seen, values = judge(watched), [call.answer.value for call in watched]
    ended, is_varied = sum(map(values.count, RESULTS)), len(set(values)) > 1
    # Half is for playing at all, and half for the games seen to keep the rules.
    right = min(seen.right, ended) * is_varied
    share = (bool(seen.is_visible or ended) + right / _WATCHED) / 2
    if seen.flaw and seen.is_sure:
        return Judgement([seen.flaw], share=share * seen.is_visible)
    unseen = (ended - right) * is_varied
    doubt = f"{unseen} of {_WATCHED} watched games could not be seen." * bool(unseen)

    results: Counter[str] = Counter()
    calls, rounds = watched, _rounds(program, values)
    while not (problem := _no_result(program, calls)) and are_right(results) is None:
        calls = next(rounds)
        results.update(call.answer.value for call in calls)
    if problem:
        return Judgement([problem], share=share, doubt=doubt)

    rates = (results[result] / results.total() for result in RESULTS)
    got = f"{_RATES.format(*rates)}, in {results.total():,} games"
    if are_right(results):
        return Judgement([], got, doubt=doubt)
    hint = "Does X start? Is every line tried after each move? Is each cell as likely?"
    if not is_varied:
        hint = "Every game ends alike. Is random seeded, a board reused or a turn lost?"
    message = "The results are not those of random play."
    expected = f"about {_RATES.format(*_EXACT)}"
    problem = Problem("rates", message, str(watched[0]), expected, got, hint=hint)
    return Judgement([seen.flaw or problem], share=share, doubt=doubt)


def _rounds(program: Program, watched: list[str]) -> Iterator[list[Call]]:
    """The stand-ins are far quicker. They are kept if they change no watched result."""
    quick = program.but(stand_ins=frozenset({"open_slots", "winner"}))
    first = quick.call("tic_tac_toe", [()] * MOST_GAMES)
    if [call.answer.value for call in first[:_WATCHED]] == watched:
        program = quick
        yield first
    for seed in count(1):
        yield program.call("tic_tac_toe", [()] * MOST_GAMES, seed=seed)


def _no_result(program: Program, calls: list[Call]) -> Problem | None:
    for call in calls:
        if call.answer.error:
            return program.mishap(call, _EXPECTED)
        if (got := call.answer.value) not in RESULTS:
            hint = "The game stops too soon." if got == "'-'" else None
            return wrong("no-result", call, _EXPECTED, "It returns no result.", hint)
    return None


def are_right(results: Counter[str]) -> bool | None:
    """False if a rate is surely off, True if none can be far off, and else None.

    The margins shrink as games are added, so 70,000 always settle it.
    """
    if (games := results.total()) < _FEWEST:
        return None
    is_settled = True
    for result, chance in zip(RESULTS, _EXACT, strict=True):
        gap = abs(results[result] / games - chance)
        luck = _SIGMAS * math.sqrt(chance * (1 - chance) / games)
        if gap > luck:
            return False
        is_settled &= gap + luck < _TOO_FAR
    return is_settled or None
