"""Checking open_slots and winner, on every board that play can reach."""

from collections import Counter
from collections.abc import Callable
from functools import cache

from naughts._backend import open_slots, winner
from naughts._checker.calls import wrong
from naughts._checker.findings import Outcome
from naughts._checker.mistakes import Hints, open_slots_hints, winner_hints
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
    return _check(program, open_slots, open_slots_hints)


def check_winner(program: Program) -> Outcome:
    return _check(program, winner, winner_hints)


def _check(
    program: Program,
    right: Callable[[str], object],
    diagnose: Callable[[dict[str, str], list[str]], Hints],
) -> Outcome:
    name, boards = right.__name__, reachable_boards()
    made = program.call(name, [[list(board)] for board in boards])
    calls = {b: c for b, c in zip(boards, made, strict=False) if not c.answer.error}
    values = {board: call.answer.value for board, call in calls.items()}

    problems = []
    if misjudged := [b for b, value in values.items() if value != repr(right(b))]:
        hints = diagnose(values, misjudged)
        for hint, count in Counter(hints.values()).items():
            first = next(board for board in misjudged if hints[board] == hint)
            message = f"It is wrong on {count:,} of {len(values):,} boards."
            problems.append(wrong(calls[first], repr(right(first)), message, hint))
    if made[-1].answer.error:
        problems.append(program.mishap(made[-1], repr(right(boards[len(calls)]))))
    return problems, f"right on all {len(boards):,} boards"
