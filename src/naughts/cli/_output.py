"""What the commands share in showing their results."""

import json

from naughts._backend import backend_info
from naughts._terminal.console import say
from naughts._terminal.drawing import show_grid
from naughts._terminal.wording import finished
from naughts.position import Position

RESULTS = {"x_wins": "X wins", "o_wins": "O wins", "draws": "Draws"}


def backend_name() -> str:
    info = backend_info()
    return f"{info.name} backend ({info.simd or info.reason})"


def show_finished(position: Position) -> None:
    show_grid(position)
    say(finished(position.winner()))


def print_json(position: Position, **results: object) -> None:
    shape = {"rows": position.rows, "cols": position.cols, "k": position.k}
    print(json.dumps({"position": str(position), **shape, **results}))
