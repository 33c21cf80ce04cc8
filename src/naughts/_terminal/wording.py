"""How cells, results and hints are put into words."""

from naughts.opponent import Advice
from naughts.position import Position


def cell_name(cell: int, position: Position) -> str:
    row, col = divmod(cell, position.cols)
    return f"row {row + 1}, column {col + 1}"


def ending(result: str) -> str:
    return "It's a draw" if result == "D" else f"{result} wins!"


def finished(result: str) -> str:
    return "It's a draw" if result == "D" else f"{result} has won"


def perfect_play(result: str) -> str:
    return ("a draw" if result == "D" else f"{result} wins") + " with perfect play"


def hint(advice: Advice, position: Position) -> str:
    verdict = (
        f"Proven: {perfect_play(advice.proven)}" if advice.proven else "Not proven"
    )
    return f"Hint: {cell_name(advice.move, position)}. {verdict}."


def summary(position: Position) -> str:
    grid = f"{position.rows}x{position.cols}, {position.k} in a row"
    marks = len(position.marks) - position.marks.count("-")
    if not marks:
        return f"{grid}, from the empty grid"
    if position.winner() != "-":
        return f"{grid}, already over"
    return f"{grid}, {position.to_move} to play move {marks + 1}"
