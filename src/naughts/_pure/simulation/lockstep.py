"""Games on a small grid that all make a move at once.

Every integer that stands for a cell, or for some of the games, has one bit for each
game of a block. A threat is an open cell where a side would win.
"""

import re
from collections.abc import Iterator
from functools import reduce
from itertools import accumulate
from operator import or_

from naughts._pure.core import sfc64
from naughts._pure.core.layout import sides_of, windows_of
from naughts._pure.core.position import Position
from naughts._pure.core.sliced import add_up, count_down
from naughts._shared.blocks import Record
from naughts._shared.skills import heeded

_Cells = dict[int, int]  # Some of the games, for each cell that was open at the start.


def play_block(
    position: Position,
    skills: tuple[int, int],
    key: int,
    block: int,
    games: int,
    record: Record | None,
) -> list[int]:
    count = position.marks.count("-")
    wins, playing, groups = [0] * (count + 1), (1 << games) - 1, (games + 63) // 64
    me, you = (_Side(position, mark) for mark in sides_of(position))
    for move in range(count):
        # Each 64 games have a generator for each move, however many a vector holds.
        draws = sfc64.draws(key, block, range(move << 32, (move << 32) + groups))
        choices = _choices(me, you, skills[move % 2], playing)
        chosen = _choose_one(choices, count - move, playing, draws)
        won = me.take(chosen)
        wins[move + 1] = won.bit_count()
        if record:
            for cell, takers in chosen.items():
                for game in _numbers_of(takers):
                    record[0][game * count + move] = cell
            for game in _numbers_of(won):
                record[1][game] = ord(me.mark)
        me, you, playing = you, me, playing ^ won
        if not playing:
            break
    return wins


class _Side:
    def __init__(self, position: Position, mark: str) -> None:
        self.mark, self.marked = mark, dict.fromkeys(position.open_slots(), 0)
        self._windows = windows_of(position, mark)
        self.threats = self.marked.copy()  # They count only while the cell is open.
        self._find_threats()

    def take(self, chosen: _Cells) -> int:
        """Mark each game's chosen cell, and return the games that this wins."""
        won = _in_both(chosen, self.threats)
        for cell, games in chosen.items():
            self.marked[cell] |= games
        self._find_threats()
        return won

    def _find_threats(self) -> None:
        for window in self._windows:
            every = all_but_one = -1  # In all the games, until a cell says otherwise.
            for cell in window:
                all_but_one = every | all_but_one & self.marked[cell]
                every &= self.marked[cell]
            for cell in window:
                self.threats[cell] |= all_but_one


def _in_both(cells: _Cells, others: _Cells) -> int:
    """The games in which the two have a cell in common."""
    return reduce(or_, (games & others[cell] for cell, games in cells.items()))


def _choices(me: _Side, you: _Side, skill: int, playing: int) -> _Cells:
    choices = {c: playing & ~(me.marked[c] | you.marked[c]) for c in me.marked}
    unforced = playing
    for side in heeded(skill, me, you):
        forced = _in_both(choices, side.threats) & unforced
        choices = {c: choices[c] & (side.threats[c] | ~forced) for c in choices}
        unforced ^= forced
    return choices


def _choose_one(choices: _Cells, most: int, games: int, draws: Iterator[int]) -> _Cells:
    """Keep one of each game's choices, of which it has at most `most`."""
    last = add_up(list(choices.values()))
    count_down(last, games)
    skips = _draw_up_to(last[: (most - 1).bit_length()], games, draws)
    return {cell: count_down(skips, among) for cell, among in choices.items()}


def _draw_up_to(last: list[int], games: int, draws: Iterator[int]) -> list[int]:
    """Draw as many digits as `last` has, until the number is not above it."""
    wanted, drawn = list(accumulate(reversed(last), or_))[::-1], [0] * len(last)
    while games:
        above = 0
        for place, limit in enumerate(last):
            drawn[place] ^= next(draws) & wanted[place] & games
            differs = drawn[place] ^ limit
            above = drawn[place] & differs | above & ~differs
        games &= above
    return drawn


def _numbers_of(games: int) -> Iterator[int]:
    return (bit.start() for bit in re.finditer("1", f"{games:b}"[::-1]))
