"""Holding watched games to the rules.

Many variables can look like a board: a list of turns, a copy to try a move on. So one
is first chosen as the board, by how it behaves in all the games, and only it is judged.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import compress, groupby, pairwise
from typing import NamedTuple

from naughts._backend import open_slots, winner
from naughts._checker.findings import Problem
from naughts._checker.judging.mistakes import LAST_MOVE, lines_of
from naughts._checker.running.calls import Call

_Game = list[str]  # A board after each move that was seen.

_EMPTY, _WINS = "-" * 9, ("'X'", "'O'")
_FEWEST_BOARDS = 20  # Different ones. A list of the marks in order of play has ten.
_FEWEST_LINES = 15  # Run after the first random draw. Nine moves need more.
_MOST_SHOWN = 9
_TOO_UNEVEN = 100  # With 36 degrees of freedom, luck does this once in ten million.


class Seen(NamedTuple):
    flaw: Problem | None = None  # The shortest game that breaks a rule.
    is_sure: bool = False  # If not, that may be only a style that was misread.
    right: int = 0  # The number of games that were seen to keep the rules.
    is_visible: bool = False


def judge(calls: Sequence[Call]) -> Seen:
    names = dict.fromkeys(name for call in calls for name in call.answer.boards)
    views = [[call.answer.boards.get(name, []) for call in calls] for name in names]
    if old := next(filter(_is_reused, views), None):
        hint = "Make a new board inside tic_tac_toe, not in a global or a default."
        message = "The next game starts on the last one's board."
        flaw = _problem("old-board", calls[0], old[0], message, hint)
        return Seen(flaw, is_sure=True, is_visible=True)

    if boards := [games for view in views if (games := _as_games(view))]:
        moves = [sum(len(g) - g.count(_EMPTY) for g in games) for games in boards]
        fullest = compress(boards, (count == max(moves) for count in moves))
        return max((_judged(games, calls) for games in fullest), key=lambda s: s.right)
    if all(c.answer.lines < _FEWEST_LINES and not c.answer.error for c in calls):
        hint = "Make a board, and put X and O on it in turn until winner says to stop."
        flaw = Problem("no-game", "It plays no game.", str(calls[0]), hint=hint)
        return Seen(flaw, is_sure=True)
    return Seen()


def _is_reused(view: list[_Game]) -> bool:
    """The second game finds the marks of the first, and takes none of them off."""
    first, second = view[0], view[min(1, len(view) - 1)]
    return (
        len(first) > 2
        and {"X", "O"} < {*first[0], *first[-1]}
        and first[-1:] == second[:1]
        and all(_change(*pair) == "move" for game in view for pair in pairwise(game))
    )


@cache
def _change(before: str, after: str) -> str:
    lost = [new for old, new in zip(before, after, strict=True) if new != old != "-"]
    return "move" if not lost or lost in (["X"], ["O"]) else "clearing"


def _as_games(view: list[_Game]) -> list[_Game] | None:
    """None unless it is filled once in a game. It may be cleared before, or after."""
    games = []
    for boards in view:
        runs = groupby(pairwise(boards), lambda pair: _change(*pair))
        filled = [list(pairs) for change, pairs in runs if change == "move"]
        if len(filled) > 1:
            return None
        games.append([filled[0][0][0], *(b for _, b in filled[0])] if filled else [])
    different = {board for game in games for board in game}
    has_both = {"X", "O"} <= set("".join(different))
    return games if has_both and len(different) >= _FEWEST_BOARDS else None


def _judged(games: list[_Game], calls: Sequence[Call]) -> Seen:
    played = [pair for pair in zip(games, calls, strict=True) if pair[0]]
    flaws = [flaw for pair in played if (flaw := _flaw(*pair))]
    doubtful = {"too-soon"}  # It may know the result before it writes the last move.
    # Cells that are numbered in some other way would have other lines.
    wins = ((g[-1], c.answer.value) for g, c in played if c.answer.value in _WINS)
    has_our_lines = all(lines_of(board, value[1]) for board, value in wins)
    if not has_our_lines and any(flaw.kind != "wrong-result" for flaw in flaws):
        doubtful |= {"after-win", "wrong-result"}
    flaws.sort(key=lambda flaw: (flaw.kind in doubtful, len(flaw.game or ())))
    flaw = flaws[0] if flaws else None
    if flaw is None or flaw.kind in doubtful:
        # If winning moves go unseen the rest look uneven, so count only those before.
        moves = (move for game in games for move in pairwise([_EMPTY, *game]))
        counted = (move for move in moves if not flaw or move[1].count("X") < 3)
        flaw = uneven(counted, str(calls[0])) or flaw
    is_sure = flaw is not None and flaw.kind not in doubtful
    return Seen(flaw, is_sure, len(played) - len(flaws), True)


def uneven(moves: Iterable[tuple[str, str]], call: str) -> Problem | None:
    """A chi-squared test of which cell is chosen, between each pair of boards."""
    chosen: Counter[tuple[int, int]] = Counter()  # By how many were open, and which.
    for before, after in moves:
        slots = open_slots(before)
        if len(taken := [n for n, c in enumerate(slots, 1) if after[c] != "-"]) == 1:
            chosen[len(slots), taken[0]] += 1
    totals = Counter(size for size, _ in chosen.elements())
    surprise = {
        (size, nth): (chosen[size, nth] - total / size) ** 2 / (total / size)
        for size, total in totals.items()
        for nth in range(1, size + 1)
    }
    if sum(surprise.values()) < _TOO_UNEVEN:
        return None
    size, nth = max(surprise, key=surprise.__getitem__)
    expected = f"each of {size} open cells, {1 / size:.0%} of the time"
    got = f"number {nth} of them, {chosen[size, nth] / totals[size]:.0%} of the time"
    message = "It does not give each open cell an equal chance."
    hint = "random.choice picks fairly from a list."
    return Problem("uneven", message, call, expected, got, hint=hint)


def _flaw(game: _Game, call: Call) -> Problem | None:
    for moves, (before, after) in enumerate(pairwise([_EMPTY, *game])):
        if breach := _breach(before, after):
            kind, message, hint = breach
            return _problem(kind, call, game[: moves + 1], message, hint)
    right, got = winner(game[-1]), call.answer.value
    if got not in (*_WINS, "'D'") or got == repr(right):
        return None
    if right == "-":
        message = f"It returns {got} for a game that is not over."
        return _problem("too-soon", call, game, message)
    hint = LAST_MOVE if got == "'D'" else "Return the result of the game just played."
    message = f"It returns {got} for a game whose result is {right!r}."
    return _problem("wrong-result", call, game, message, hint)


@cache
def _breach(before: str, after: str) -> tuple[str, str, str] | None:
    """There may be more than one move between the two."""
    if any(new != old != "-" for old, new in zip(before, after, strict=True)):
        return "taken-cell", "It moves in a taken cell.", "Choose among the open cells."
    lead = after.count("X") - after.count("O")
    if lead not in (0, 1):
        mover = "X" if lead > 0 else "O"
        hint = "X moves first, and then the sides take turns, one move each."
        return "turn-order", f"{mover} moves out of turn.", hint
    mover, other = "XO" if lead else "OX"
    if lines := lines_of(before, "XO") or lines_of(after, other):
        won = winner(before) if lines_of(before, "XO") else other
        hint = f"{won} has {min(lines)}. Look for a winner after every move."
        return "after-win", f"{mover} moves after {won} has won.", hint
    return None


def _problem(kind: str, call: Call, game: _Game, what: str, hint: str = "") -> Problem:
    shown = tuple(board for board in game if board != _EMPTY)[-_MOST_SHOWN:]
    return Problem(kind, what, str(call), hint=hint or None, game=shown)
