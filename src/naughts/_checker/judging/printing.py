"""Checking play_games: what it calls, what it prints and what it returns."""

import re
from statistics import fmean

from naughts._checker.findings import Judgement, Problem
from naughts._checker.running.calls import Call
from naughts._checker.running.child import MOST_GAMES
from naughts._checker.running.program import Program

_FEW = 5, 1, 2, 200
_LINES = "X wins: {}\nO wins: {}\nDraws: {}\n"
_THOUSANDS = re.compile(r"(?<=\d)[,_](?=\d{3}\b)")


def check_play_games(program: Program) -> Judgement:
    calls = program.call("play_games", [[n] for n in _FEW])
    # A stand-in is far quicker, but it may rely on what its own tic_tac_toe does.
    for player in program.but(stand_ins=program.stand_ins | {"tic_tac_toe"}), program:
        (many,) = player.call("play_games", [[MOST_GAMES]])
        if not _problems(program, many):
            break
    calls.append(many)
    problems = next(filter(None, (_problems(program, call) for call in calls)), [])
    share = sum(map(_share, calls)) / (len(_FEW) + 1)
    return Judgement(problems, "plays n games and prints the three lines", share)


def _share(call: Call) -> float:
    """Half is for playing n games, and half for giving their counts in any words."""
    games, (n,) = call.answer.games, call.arguments
    text = _THOUSANDS.sub("", call.answer.printed) + call.answer.value
    counts = [str(games.count(result)) for result in "XOD"]
    has_counts = bool(games) and re.findall(r"\d+", text)[-3:] == counts
    is_surplus = len(games) > n and not call.answer.error  # It spoils the counts too.
    return 1 / 2 if is_surplus else fmean([len(games) == n, has_counts])


def _problems(program: Program, call: Call) -> list[Problem]:
    answer, (n,) = call.answer, call.arguments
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
    if _THOUSANDS.sub("", printed) == lines:
        return "text", "A number must be digits alone, with no comma."
    if "".join(printed.lower().split()) == "".join(lines.lower().split()):
        return "text", r"Check the spaces, capitals and line ends, shown here as \n."
    if printed.count("\n") > 3:
        return "text", "There are extra lines. Does tic_tac_toe or a helper print too?"
    return "text", "The words must be exactly these."
