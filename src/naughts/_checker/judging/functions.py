"""Judging the five functions in turn, so that a fault in one costs no other."""

import ast
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from naughts._checker.findings import Judgement, Problem
from naughts._checker.judging.cases import check_cases
from naughts._checker.judging.printing import check_play_games
from naughts._checker.judging.rates import check_tic_tac_toe
from naughts._checker.reading.names import definitions, misspelt, used_by
from naughts._checker.reading.source import Source, nodes_of
from naughts._checker.running.program import NotLoadedError, Program

_CHECKS: dict[str, Callable[[Program], Judgement]] = {
    "wizards": partial(check_cases, "wizards"),
    "open_slots": partial(check_cases, "open_slots"),
    "winner": partial(check_cases, "winner"),
    "tic_tac_toe": check_tic_tac_toe,
    "play_games": check_play_games,
}
_ZERO = re.compile(
    r"""(?<=['"])0(?=['"]| [Ww]ins)|(?<=['"]X)0(?=['"])|(?<=\\n)0(?= wins)"""
)
_IS = re.compile(r"\bis\b(?!(?: +not)? +(?:None|True|False))( +not\b)?")


def judge_functions(program: Program) -> Iterator[tuple[str, Judgement]]:
    unproved = {"open_slots", "winner", "tic_tac_toe"}
    for name, spelt in program.spelling.items():
        program = program.but(stand_ins=frozenset(unproved - {name}))
        judgement = _at_its_best(name, program)
        if judgement.is_right:
            unproved.discard(name)
        # If a mend cures it, that slip is the cause. It stays mended for the rest.
        for text, slip in _slips(program.source, spelt) if judgement.problems else ():
            mended = program.but(source=replace(program.source, text=text))
            if _tried(name, mended).is_right:
                program, judgement = mended, Judgement([slip], share=1)
                break
        if spelt != name and (judgement.problems or judgement.note):  # Not if skipped.
            problem = misspelt(name, spelt, program.source)
            judgement = judgement._replace(misspelt=problem)
        yield name, judgement


def _at_its_best(name: str, program: Program) -> Judgement:
    """It may rely on the very fault of one that it calls, so try it with that too."""
    judgement = _tried(name, program)
    statements, spelling = program.source.statements, program.spelling
    used = definitions(used_by([spelling[name]], statements))
    relied_on = {each for each in program.stand_ins if spelling[each] in used}
    if judgement.problems and relied_on:
        own = _tried(name, program.but(stand_ins=program.stand_ins - relied_on))
        return own if own.is_right else judgement
    return judgement


def _tried(name: str, program: Program) -> Judgement:
    try:
        return _CHECKS[name](program) if program.source.lines else Judgement([])
    except NotLoadedError:
        return Judgement([])


def _slips(source: Source, name: str) -> Iterator[tuple[str, Problem]]:
    """The text as it would be without each."""
    numbered = enumerate(source.text.split("\n"), 1)
    if lines := [number for number, line in numbered if _ZERO.search(line)]:
        message = "It has the digit '0' where the letter 'O' is meant."
        yield _ZERO.sub("O", source.text), source.problem("zero", lines, message)
    nodes = nodes_of(used_by([name], source.statements))
    tests = (node for node in nodes if isinstance(node, ast.Compare))
    if lines := [test.lineno for test in tests if _IS.search(ast.unparse(test))]:
        text = _IS.sub(lambda found: "!=" if found[1] else "==", source.text)
        hint = "Use == or !=. Two values can be equal, and yet not be the same object."
        yield text, source.problem("is", lines, "It compares with `is`.", hint)
