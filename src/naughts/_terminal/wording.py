"""How cells, results and hints are put into words."""

import string

from naughts._match import Match
from naughts.opponent import Advice, Candidate
from naughts.position import Position
from naughts.solver import Outcome

LETTERS = string.ascii_lowercase
NO_MOVES = "No move has been made."
_PER_LINE = 6  # Moves. It is even, so that each side keeps to its columns.


def column_letters(position: Position) -> str:
    """Empty if the alphabet is too short."""
    return LETTERS[: position.cols] if position.cols <= len(LETTERS) else ""


def cell_name(cell: int, position: Position) -> str:
    """As a player would type it."""
    row, col = divmod(cell, position.cols)
    letters = column_letters(position)
    return f"{letters[col]}{row + 1}" if letters else f"{row + 1},{col + 1}"


def next_number(position: Position) -> int:
    """Moves are numbered by the marks on the grid, any that it began with included."""
    return len(position.marks) - position.marks.count("-") + 1


def history(match: Match) -> list[str]:
    numbered = enumerate(match.history, next_number(match.start))
    return [
        f"{number}. {mark} {cell_name(cell, match.position)}"
        for number, (cell, mark) in numbered
    ]


def moves(match: Match) -> str:
    if not (made := history(match)[: len(match.moves)]):
        return NO_MOVES
    width = max(map(len, made))
    lines = (made[i : i + _PER_LINE] for i in range(0, len(made), _PER_LINE))
    return "\n".join("  ".join(m.ljust(width) for m in line).rstrip() for line in lines)


def taken(cell: int, position: Position) -> str:
    return f"{cell_name(cell, position)} is already taken by {position.marks[cell]}."


def nothing_to(command: str) -> str:
    return f"There is no move to {command}."


def ending(match: Match) -> str:
    cause = f"{match.resigned} resigns. " if match.resigned else ""
    return "It's a draw" if match.result == "D" else f"{cause}{match.result} wins!"


def finished(result: str) -> str:
    return "It's a draw" if result == "D" else f"{result} has won"


def perfect_play(result: str) -> str:
    return ("a draw" if result == "D" else f"{result} wins") + " with perfect play"


def percent(chance: float) -> str:
    """Only a certainty is shown as one."""
    rounded = round(100 * chance)
    return f"{min(max(rounded, 1), 99) if 0 < chance < 1 else rounded}%"


def proof(move: Advice | Candidate, position: Position) -> str | None:
    verb = {None: None, "D": "draws", position.to_move: "wins"}.get(
        move.winner, "loses"
    )
    return f"{verb} in {move.moves_left}" if move.moves_left else verb


def worth(move: Advice, position: Position) -> str:
    """Such as 'wins in 9', or '62%'."""
    return proof(move, position) or percent(move.chance)


def label(move: Advice | Outcome, position: Position) -> str:
    """A proof in a cell, such as 'W9'."""
    letter = {None: "", "D": "D", position.to_move: "W"}.get(move.winner, "L")
    return f"{letter}{move.moves_left or ''}"


def prospect(move: Advice, position: Position) -> str:
    """What a move does, such as 'wins in 9'."""
    chance = f"gives {position.to_move} a chance of {percent(move.chance)}"
    return proof(move, position) or chance


def hint(best: Advice, position: Position) -> str:
    standing = {None: ". Not proven", position.to_move: "", "D": " with perfect play"}
    return (
        f"Hint: {cell_name(best.move, position)} {prospect(best, position)}"
        f"{standing.get(best.winner, ', and no move saves the game')}."
    )


def player(name: str) -> str:
    return f"level {name}" if name.isdigit() else name


def rules(position: Position, times: str = "x") -> str:
    return f"{position.rows}{times}{position.cols}, {position.k} in a row"


def summary(position: Position) -> str:
    grid = rules(position)
    if next_number(position) == 1:
        return f"{grid}, from the empty grid"
    if position.winner() != "-":
        return f"{grid}, already over"
    return f"{grid}, {position.to_move} to play move {next_number(position)}"
