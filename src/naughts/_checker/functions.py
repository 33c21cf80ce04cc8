"""Judging the five functions in turn, so that a fault in one costs no other."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from naughts._checker.boards import check_open_slots, check_winner
from naughts._checker.findings import Outcome
from naughts._checker.names import definitions, used_by
from naughts._checker.printing import check_play_games
from naughts._checker.program import NotLoadedError, Program
from naughts._checker.rates import check_tic_tac_toe
from naughts._checker.wizards import check_wizards

_Check = Callable[[Program], Outcome]

_CHECKS = {
    "wizards": check_wizards,
    "open_slots": check_open_slots,
    "winner": check_winner,
    "tic_tac_toe": check_tic_tac_toe,
    "play_games": check_play_games,
}
_ZERO = re.compile(
    r"""(?<=['"])0(?=['"]| [Ww]ins)|(?<=['"]X)0(?=['"])|(?<=\\n)0(?= wins)"""
)


def judge_functions(program: Program) -> Iterator[tuple[str, Outcome | None]]:
    """None for one that needs code that did not load."""
    unproved = {"open_slots", "winner", "tic_tac_toe"}
    for name, check in _CHECKS.items():
        program = program.but(stand_ins=frozenset(unproved - {name}))
        outcome = _at_its_best(check, name, program)
        if outcome and outcome.problems:
            program, outcome = _with_zero_named(check, program, outcome)
        elif outcome:
            unproved.discard(name)
        yield name, outcome


def _at_its_best(check: _Check, name: str, program: Program) -> Outcome | None:
    """It may rely on the very fault of one that it calls, so try it with that too."""
    outcome = _tried(check, program)
    if not (outcome and outcome.problems):
        return outcome
    statements, spelling = program.source.statements, program.spelling
    used = definitions(used_by([spelling[name]], statements))
    if relied_on := {each for each in program.stand_ins if spelling[each] in used}:
        own = _tried(check, program.but(stand_ins=program.stand_ins - relied_on))
        if own and not own.problems:
            return own
    return outcome


def _tried(check: _Check, program: Program) -> Outcome | None:
    try:
        return check(program) if program.source.lines else None
    except NotLoadedError:
        return None


def _with_zero_named(
    check: _Check, program: Program, outcome: Outcome
) -> tuple[Program, Outcome]:
    """If an O for each 0 cures it, that is the cause. It stays cured for the rest."""
    source = program.source
    lines = source.text.split("\n")
    zeros = [number for number, line in enumerate(lines, 1) if _ZERO.search(line)]
    mended = program.but(source=replace(source, text=_ZERO.sub("O", source.text)))
    cured = _tried(check, mended) if zeros else None
    if not cured or cured.problems:
        return program, outcome
    message = "It has the digit '0' where the letter 'O' is meant."
    return mended, Outcome([source.problem("zero", zeros, message)], share=1)
