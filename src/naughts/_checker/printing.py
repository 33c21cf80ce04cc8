"""Checking play_games: what it calls, what it prints and what it returns."""

import re
from statistics import fmean

from naughts._checker.calls import Call
from naughts._checker.findings import Outcome, Problem
from naughts._checker.program import Program

_COUNTS = 5, 1, 2, 0, 200
_LINES = "X wins: {}\nO wins: {}\nDraws: {}\n"


def check_play_games(program: Program) -> Outcome:
    calls = program.call("play_games", [[n] for n in _COUNTS])
    made = list(zip(calls, _COUNTS, strict=False))
    problems = next(filter(None, (_problems(program, *pair) for pair in made)), [])
    share = sum(_share(call, n) for call, n in made if n) / (len(_COUNTS) - 1)
    return Outcome(problems, "plays n games and prints the three lines", share)


def _share(call: Call, n: int) -> float:
    """Half is for playing n games, and half for giving their counts in any words."""
    games, text = call.answer.games, call.answer.printed + call.answer.value
    counts = [str(games.count(result)) for result in "XOD"]
    has_counts = bool(games) and re.findall(r"\d+", text)[-3:] == counts
    return fmean([len(games) == n, has_counts])


def _problems(program: Program, call: Call, n: int) -> list[Problem]:
    answer = call.answer
    if answer.error:
        return [program.mishap(call, "three printed lines")]
    if len(answer.games) != n:
        hint = "Call it once for each game, and keep its result in a variable."
        message = "It calls tic_tac_toe the wrong number of times."
        played = str(len(answer.games))
        return [Problem("game-count", message, str(call), str(n), played, hint=hint)]

    problems, lines = [], _LINES.format(*map(answer.games.count, "XOD"))
    if answer.printed != lines:
        kind, hint = _cause(answer.printed, lines)
        texts = str(call), repr(lines), repr(answer.printed)
        problems.append(Problem(kind, "It prints the wrong text.", *texts, hint=hint))
    if answer.printed and answer.value != "None":
        message = "It must return nothing."
        problems.append(Problem("returns", message, str(call), "None", answer.value))
    return problems


def _cause(printed: str, lines: str) -> tuple[str, str]:
    if not printed:
        return "text", "It must print the lines, not return them."
    if re.sub(r"\d+", "0", printed) == re.sub(r"\d+", "0", lines):
        return "counts", "The words are right, but a count is not."
    if printed.replace(":  ", ": ") == lines:
        hint = "There are two spaces after a colon. print puts one in for each comma, "
        return "double-space", hint + 'so write print("X wins:", n).'
    if "".join(printed.lower().split()) == "".join(lines.lower().split()):
        return (
            "text",
            r"Check the spaces, capitals and line ends, which show here as \n.",
        )
    if printed.count("\n") > 3:
        return (
            "text",
            "There are extra lines. Does tic_tac_toe, or a helper, print too?",
        )
    return "text", "The words must be exactly these."
