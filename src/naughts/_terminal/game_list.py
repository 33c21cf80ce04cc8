"""The list of kept games, a line for each."""

import time
from typing import Any

from naughts._match.files import SaveFile
from naughts._match.kept import Kept
from naughts._quoting import printable
from naughts._terminal.wording import player

NO_GAMES = "No game has been kept yet. Every game that is played on a terminal will be."

_LINE = "{:16}  {:9}  {:19}  {:>5}  {:10}  {}"
HEADS = _LINE.format("last played", "grid", "X v O", "moves", "result", "game")
_RESULTS = {"X": "X won", "O": "O won", "D": "draw", "-": "unfinished"}


def when(game: Kept) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(game.written))


def facts(game: Kept) -> dict[str, Any]:
    """As `naughts games --json` gives them."""
    about = {"name": game.name, "file": game.path, "time": game.written}
    try:
        match = SaveFile(game.path).read()
    except ValueError as error:
        return about | {"error": str(error)}
    grid = match.position
    return about | {
        "rows": grid.rows,
        "cols": grid.cols,
        "k": grid.k,
        "players": match.players,
        "moves": len(match.history),
        "result": match.result,
    }


def line(game: Kept) -> str:
    known, middle = facts(game), ["", "", "", "unreadable"]
    if "error" not in known:
        size = "{rows}x{cols} k={k}".format_map(known)
        players = " v ".join(map(player, known["players"].values()))
        middle = [size, players, known["moves"], _RESULTS[known["result"]]]
    return _LINE.format(when(game), *middle, printable(game.name))
