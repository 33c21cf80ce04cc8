"""Checking open_slots and winner, on every board that play can reach."""

from collections import Counter
from collections.abc import Callable, Hashable
from functools import cache

from naughts._backend import open_slots, winner
from naughts._checker.calls import wrong
from naughts._checker.findings import Outcome, share_right
from naughts._checker.mistakes import Hints, kind_of, open_slots_hints, winner_hints
from naughts._checker.program import Program
from naughts.position import Position


@cache
def reachable_boards() -> list[str]:
    """The emptiest first."""
    boards, layer = [], {Position.empty()}
    while layer:
        boards += sorted((position.marks for position in layer), reverse=True)
        unfinished = (position for position in layer if position.winner() == "-")
        layer = {p.play(cell) for p in unfinished for cell in p.open_slots()}
    return boards


def check_open_slots(program: Program) -> Outcome:
    return _check(program, open_slots, open_slots_hints, lambda board: board.count("-"))


def check_winner(program: Program) -> Outcome:
    return _check(program, winner, winner_hints, winner)


@cache
def _right_values(right: Callable[[str], object]) -> dict[str, str]:
    return {board: repr(right(board)) for board in reachable_boards()}


def _check(
    program: Program,
    right: Callable[[str], object],
    diagnose: Callable[[dict[str, str], list[str]], Hints],
    group: Callable[[str], Hashable],
) -> Outcome:
    name, expected = right.__name__, _right_values(right)
    made = program.call(name, [[list(board)] for board in expected])
    calls = dict(zip(expected, made, strict=False))
    values = {
        b: call.answer.value for b, call in calls.items() if not call.answer.error
    }
    if values == expected:
        return Outcome([], f"right on all {len(expected):,} boards")

    problems = []
    if misjudged := [board for board in values if values[board] != expected[board]]:
        hints = diagnose(values, misjudged)
        for hint, count in Counter(hints.values()).items():
            first = next(board for board in misjudged if hints[board] == hint)
            message = f"It is wrong on {count:,} of {len(values):,} boards."
            kind = kind_of(hint) or name.replace("_", "-")
            problems.append(wrong(kind, calls[first], expected[first], message, hint))
    if failed := next((board for board in calls if board not in values), None):
        problems.append(program.mishap(calls[failed], expected[failed]))
    cases = ((group(board), values.get(board) == expected[board]) for board in expected)
    return Outcome(problems, share=share_right(cases))
