"""The rules again, as naively as possible, sharing nothing with the package."""

from collections import Counter
from fractions import Fraction
from functools import cache


@cache
def all_lines(rows, cols, k):
    return [
        tuple((row + i * down) * cols + col + i * across for i in range(k))
        for row in range(rows)
        for col in range(cols)
        for down, across in ((0, 1), (1, 0), (1, 1), (1, -1))
        if row + (k - 1) * down < rows and 0 <= col + (k - 1) * across < cols
    ]


def winner(marks, rows=3, cols=3, k=3):
    for mark in "XO":
        for line in all_lines(rows, cols, k):
            if all(marks[cell] == mark for cell in line):
                return mark
    return "-" if "-" in marks else "D"


@cache
def classic_games():
    """(result, length) of the 3x3 game that each number below 9! stands for."""
    games = [None] * 362_880

    def walk(marks, number, place):
        result, slots = winner_of(marks), marks.count("-")
        if result != "-":
            games[number::place] = [(result, 9 - slots)] * (len(games) // place)
            return
        for digit, after in enumerate(children(marks).values()):
            walk(after, number + digit * place, place * slots)

    winner_of = cache(winner)
    walk("-" * 9, 0, 1)
    return games


def children(marks):
    mark = "XO"[(len(marks) - marks.count("-")) % 2]
    return {
        cell: marks[:cell] + mark + marks[cell + 1 :]
        for cell in range(len(marks))
        if marks[cell] == "-"
    }


@cache
def reachable():
    """Every 3x3 position that play can reach."""
    found, frontier = set(), {"-" * 9}
    while frontier:
        found |= frontier
        unfinished = (marks for marks in frontier if winner(marks) == "-")
        frontier = {child for marks in unfinished for child in children(marks).values()}
    return sorted(found)


def choices(marks, rows, cols, k, level):
    """The cells among which 'random', 'easy' or 'medium' chooses."""
    me, you = "XO" if marks.count("X") == marks.count("O") else "OX"
    for mark in {"random": "", "easy": me, "medium": me + you}[level]:
        if cells := {
            cell
            for line in all_lines(rows, cols, k)
            if [marks[cell] for cell in line].count(mark) == k - 1
            for cell in line
            if marks[cell] == "-"
        }:
            return sorted(cells)
    return [cell for cell, mark in enumerate(marks) if mark == "-"]


@cache
def endings(marks, rows, cols, k, x="random", o="random"):
    """The chance of each (result, length) between two levels."""
    if (result := winner(marks, rows, cols, k)) != "-":
        return {(result, len(marks) - marks.count("-")): Fraction(1)}
    level = x if marks.count("X") == marks.count("O") else o
    chances, cells = Counter(), choices(marks, rows, cols, k, level)
    for child in map(children(marks).get, cells):
        for ending, chance in endings(child, rows, cols, k, x, o).items():
            chances[ending] += chance / len(cells)
    return chances


@cache
def outcomes(marks, rows=3, cols=3, k=3):
    """Each move's (winner, moves left), with the winner hurrying and the loser not."""
    found = {}
    for cell, child in children(marks).items():
        if (result := winner(child, rows, cols, k)) != "-":
            moves = 0
        else:
            replies = outcomes(child, rows, cols, k)
            result, moves = replies[best_moves(child, replies)[0]]
        found[cell] = result, None if result == "D" else moves + 1
    return found


def best_moves(marks, found):
    me = "XO"[marks.count("X") - marks.count("O")]
    merits = {
        cell: 0 if result == "D" else (1 if result == me else -1) / moves
        for cell, (result, moves) in found.items()
    }
    return [cell for cell in merits if merits[cell] == max(merits.values())]
