"""A match as JSON. docs/saves.md defines it, and every version must stay readable."""

import json
import sys
from functools import lru_cache
from typing import Any

from naughts._match import PLAYERS, Match
from naughts._quoting import shown
from naughts.position import Position, positions_along
from naughts.strategies import Chooser, name_of

FORMAT, VERSION = "naughts game", 1

_parsed = lru_cache(Position.parse)  # Most games begin from the same few grids.
_KINDS: dict[str, tuple[str, list[type]]] = {
    "start": ("text", [str]),
    "k": ("a whole number", [int]),
    "moves": ("a list", [list]),
    "undone": ("a list", [list]),
    "players": ("an object", [dict]),
    "think": ("a number", [int, float]),
    "seed": ("a whole number or null", [int, type(None)]),
}


def as_bytes(match: Match) -> bytes:
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "start": str(match.start),
        "k": match.position.k,
        "moves": match.moves,
        "undone": [cell for cell, _ in match.undone],
        "players": match.players,
        "think": match.chooser.seconds,
        "seed": match.chooser.seed,
    } | ({"resigned": match.resigned} if match.resigned else {})
    # With `indent`, every move would have a line of its own.
    lines = (f'  "{key}": {json.dumps(value)}' for key, value in fields.items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def from_bytes(content: bytes) -> Match:
    """Raises a ValueError whose message can follow the file's name."""
    try:
        fields = json.loads(content)
    except (ValueError, RecursionError) as error:
        cause = f"its JSON is invalid ({error})" if content.strip() else "it is empty"
        raise ValueError(f"is damaged, or not a saved game: {cause}") from None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise ValueError(f'is not a saved game: it lacks "format": "{FORMAT}"')
    if type(version := fields.get("version")) is not int or version < 1:
        raise ValueError('is damaged: "version" must be a whole number from 1')
    if version > VERSION:
        raise ValueError(
            f"needs a newer naughts: its format version is {shown(version)}, "
            f"and this one reads up to {VERSION}"
        )
    try:
        return _match(fields)
    except ValueError as error:
        raise ValueError(f"is damaged: {error}") from None


def _match(fields: dict[str, Any]) -> Match:
    for key, (name, types) in _KINDS.items():
        if key not in fields:
            raise ValueError(f'"{key}" is missing')
        if type(fields[key]) not in types:
            raise ValueError(f'"{key}" must be {name}')
    players = {s: name_of(str(fields["players"].get(s, ""))) for s in "XO"}
    for side, player in players.items():
        if player not in PLAYERS:
            names = ", ".join(PLAYERS)
            raise ValueError(f"{side} must be one of {names}, not {shown(player)}")
    if not 0 <= fields["think"] <= sys.float_info.max:
        raise ValueError('"think" must be a finite number of seconds, 0 or more')

    start = _parsed(fields["start"], k=fields["k"])
    cells = fields["moves"] + fields["undone"]
    chooser = Chooser.seeded(float(fields["think"]), fields["seed"])
    match = Match(_after(start, cells), cells, players, chooser)
    has_ended, match.resigned = match.is_over, fields.get("resigned")
    if match.resigned not in ((None,) if has_ended else (None, "X", "O")):
        raise ValueError('"resigned" must be "X" or "O", in a game with no other end')
    match.go_to(len(fields["moves"]))
    return match


def _after(position: Position, cells: list[Any]) -> Position:
    for number, cell in enumerate(cells, 1):
        if type(cell) is not int or cell == -1:
            raise ValueError(f"move {number} is {shown(cell)}, not a cell")
    return positions_along(position, cells)[-1]
