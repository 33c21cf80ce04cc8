"""Wins by continuous fours, against a search of every four that knows no shortcut."""

import math
import random
from functools import cache
from itertools import count

import pytest

import reference
from naughts import Position, evaluate
from naughts._pure.engine.patterns import Grid
from naughts._pure.engine.table import MOVE, Table
from naughts._pure.engine.threat_search import UNKNOWN, vcf
from naughts._terminal.move_lists import parse_match
from naughts.position import positions_along

LONG = (
    "g10 g9 d9 h9 i9 e8 h8 g8 i8 k8 e7 f7 j7 g7 e6 h7 "
    "g6 i7 i6 d6 g5 k6 g4 f5 i4 h5 e3 h4 g3 d3 h3 g2"
)


def gaps(lines, mine, theirs, size):
    """The open cells of each line that lacks so many of a side's marks."""
    lacks = (line - mine for line in lines if line.isdisjoint(theirs))
    return set().union(*(cells for cells in lacks if len(cells) == size))


def lines_of(grid):
    return list(map(frozenset, reference.all_lines(grid.rows, grid.cols, grid.k)))


def sides_of(position):
    marks = "XO" if position.to_move == "X" else "OX"
    return [frozenset(c for c, m in enumerate(position.marks) if m == s) for s in marks]


def wins_by_fours(position):
    lines = lines_of(position)

    @cache
    def wins(mine, theirs):
        if gaps(lines, mine, theirs, 1):
            return True
        forced = gaps(lines, theirs, mine, 1)
        for cell in gaps(lines, mine, theirs, 2):
            blocks = gaps(lines, mine | {cell}, theirs, 1)
            is_safe = forced <= {cell}
            if is_safe and (len(blocks) > 1 or wins(mine | {cell}, theirs | blocks)):
                return True
        return False

    return wins(*sides_of(position))


def crowded(side, k):
    """Late in a game whose sides only block, so that both have fours in hand."""
    position = Position.empty(side, k=k)
    lines = lines_of(position)
    for move in range(side**2 // 2):
        mine, theirs = sides_of(position)
        if gaps(lines, mine, theirs, 1):
            return
        if move > side**2 // 4:
            yield position
        quiet = set(position.open_slots()) - gaps(lines, mine, theirs, 2)
        cells = gaps(lines, theirs, mine, 1) or quiet
        position = position.play(random.choice(sorted(cells)))


def is_carried_out(position, candidate):
    return positions_along(position, candidate.line)[-1].winner() == candidate.winner


@pytest.mark.compiled
@pytest.mark.parametrize(("side", "k", "games"), [(11, 5, 25), (9, 4, 6), (14, 6, 8)])
def test_every_win_by_fours_is_proved(side, k, games):
    positions = [p for _ in range(games) for p in list(crowded(side, k))[::3]]
    wins = [position for position in positions if wins_by_fours(position)]
    assert len(wins) > 5
    for position in wins:
        [best] = evaluate(position, nodes=100_000, seed=1)
        assert best.winner == position.to_move, position.marks
        assert is_carried_out(position, best), position.marks


@pytest.mark.parametrize("slots", [1, 10_000])
def test_the_search_of_fours_ends_with_the_right_answer(slots):
    answers = set()
    for position in (p for _ in range(6) for p in list(crowded(9, 5))[::2]):
        grid, table = Grid(position, 0), Table(slots)
        grid.allow(math.inf, math.inf)
        tries = (vcf(grid, table, depth) for depth in count(0, MOVE))
        moves = next(moves for moves in tries if moves != UNKNOWN)
        assert bool(moves) == wins_by_fours(position), position.marks
        answers.add(moves)
    assert min(answers) == 0
    assert max(answers) > 5


@pytest.mark.compiled
def test_the_twins_find_the_same_fours(on_both):
    wins = [p for p in crowded(11, 5) if wins_by_fours(p)][:4]
    first, second = on_both(lambda: [evaluate(p, nodes=1_200, seed=1) for p in wins])
    assert first == second != []


def test_a_long_run_whose_fours_lie_apart(backend):
    position = parse_match(LONG, Position.empty(15, k=5)).position
    [best] = evaluate(position, nodes=1_600, seed=1)
    assert (best.winner, best.moves_left) == ("X", 19)
    assert is_carried_out(position, best)
