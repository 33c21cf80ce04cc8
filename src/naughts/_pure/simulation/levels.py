"""What the kernels that play at a level have in common."""

from naughts._pure.core.lines import find_lines
from naughts._pure.core.position import Position

TAKES_WINS, BLOCKS_WINS = 1, 2  # A side's level. At 0 it plays at random.


def sides_of(position: Position) -> str:
    """The two marks, with the side to move first."""
    return "XO" if position.to_move == "X" else "OX"


def windows_of(position: Position, mark: str) -> list[list[int]]:
    """The open cells of each run of k that this mark could still fill."""
    marks, k = position.marks, position.k
    return [
        [cell for cell in range(first, first + k * step, step) if marks[cell] == "-"]
        for first, step in find_lines(position, mark, possible=True)
    ]
