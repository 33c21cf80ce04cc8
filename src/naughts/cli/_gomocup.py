"""The engine's side of the Gomocup protocol. See docs/gomocup.md."""

import re
from collections.abc import Iterable, Iterator
from queue import Queue
from threading import Thread
from time import monotonic

from naughts._backend import backend_info
from naughts._quoting import HAS_NULS, quoted
from naughts._seeds import key_for
from naughts._shared.limit import MAX_MEMORY, MAX_NODES, Limit
from naughts._shared.stopping import Stop, Stopped
from naughts.cli._clock import Clock
from naughts.opponent import Searcher, advise, new_searcher
from naughts.position import Position, check_reachable, with_marks

_OWN, _OTHER = 1, 2
_MAX_SLOTS = 4_000_000
_SLOT_BYTES = 16 if backend_info().name == "cython" else 300
_OTHER_BYTES = 60_000_000  # Python's, and all of ours but the tables.
_READ_AHEAD = 100_000  # Commands.
_Commands = Queue[tuple[list[str], Stop] | None]


class Session:
    """A command that fails changes nothing, except that a game's last move stays."""

    def __init__(self, k: int, version: str) -> None:
        self._k, self._version = k, version
        self._empty: Position | None = None
        self._owners: dict[int, int] = {}  # Of the cells that are taken.
        self._clock, self._rule, self._slots = Clock(), 0, _MAX_SLOTS
        self._searcher: Searcher | None = None
        self._nodes: int | None = None
        self._memory = MAX_MEMORY  # The solver's.

    def replies(self, lines: Iterable[str]) -> Iterator[str]:
        commands, is_unknown = _Commands(_READ_AHEAD), False
        Thread(target=_read, args=(lines, commands), daemon=True).start()
        for (line, *block), self._stop in iter(commands.get, None):
            if is_unknown and re.fullmatch(r"[-\d\s,]+|DONE", line.upper()):
                is_unknown = line.upper() != "DONE"  # That was the rest of its block.
                continue
            self._asked_at = monotonic()
            try:
                reply = self._reply(line, block[:-1]) or ""
            except ValueError as error:
                reply = f"ERROR {error}"
            is_unknown = reply.startswith("UNKNOWN")
            if reply:
                yield reply

    def _reply(self, line: str, block: list[str]) -> str | None:
        name, rest = _first_word(line)
        match name.upper():
            case "START" if not re.search(r"[\s,]", rest):
                return self._start(*_numbers(rest, "size") * 2)
            case "START" | "RECTSTART":
                return self._start(*_numbers(rest, "width,height"))
            case "RESTART":
                return self._start(self._grid().cols, self._grid().rows)
            case "BEGIN":
                return self._move(self._owners)
            case "TURN":
                cell = self._open_cell(self._owners, *_numbers(rest, "x,y"))
                return self._move(self._owners | {cell: _OTHER})
            case "BOARD":
                return self._move(self._board(block))
            case "YXBOARD":
                self._owners = self._board(block)
                return None
            case "TAKEBACK":
                if not self._owners.pop(self._cell(*_numbers(rest, "x,y")), None):
                    raise ValueError(f"there is no mark at {quoted(rest)}")
                return "OK"
            case "INFO":
                self._note(*_first_word(rest))
                return None
            case "ABOUT":
                return f'name="naughts", version="{self._version}"'
        cause = HAS_NULS if "\0" in line else "is not a command"
        return f"UNKNOWN {quoted(line)} {cause}"

    def _start(self, cols: int, rows: int) -> str:
        self._empty, self._owners = Position.empty(rows, cols, k=self._k), {}
        self._searcher = new_searcher(self._slots)
        self._clock.restart()
        return "OK"

    def _note(self, key: str, value: str) -> None:
        def number() -> int:
            return _numbers(value, key)[0]

        match key.lower():
            case "timeout_turn":
                self._clock.turn = number() / 1000
            case "timeout_match":
                self._clock.match = number() / 1000
            case "time_left":
                self._clock.set_left(number() / 1000)
            case "rule":
                self._rule = number()
            case "max_node":
                self._nodes = min(number(), MAX_NODES) if number() > 0 else None
            case "max_memory":
                spare = max((number() or 2**64) - _OTHER_BYTES, 0)
                slots = max(1, min(spare * 3 // 4 // _SLOT_BYTES, _MAX_SLOTS))
                self._memory = min(max(spare - slots * _SLOT_BYTES, 0), MAX_MEMORY)
                if slots != self._slots:
                    self._slots, self._searcher = slots, new_searcher(slots)

    def _board(self, block: list[str]) -> dict[int, int]:
        owners: dict[int, int] = {}
        for line in block:
            x, y, owner = _numbers(line, "x,y,owner")
            if owner not in (_OWN, _OTHER):
                raise ValueError(f"a mark's owner is 1 or 2, not {owner}")
            owners[self._open_cell(owners, x, y)] = owner
        return owners

    def _move(self, owners: dict[int, int]) -> str:
        if self._rule:
            raise ValueError(f"rule {self._rule} is not played: only 0, five or more")
        position = self._position(owners)
        self._owners = owners
        if position.winner() != "-":
            raise ValueError("the game is over")
        seconds = self._clock.allowance(position.marks.count("-"), bool(self._nodes))
        seconds = max(self._asked_at + seconds - monotonic(), 0)
        limit = Limit(seconds, self._nodes, self._memory)
        search = key_for(None), self._searcher
        try:
            cell = self._stop.run(advise, position, limit, *search).move
        except Stopped:  # The table has the best move so far.
            cell = advise(position, Limit(0), *search).move
        owners[cell] = _OWN
        self._clock.spend(monotonic() - self._asked_at)
        return f"{cell % position.cols},{cell // position.cols}"

    def _position(self, owners: dict[int, int]) -> Position:
        grid, own = self._grid(), list(owners.values()).count(_OWN)
        other = len(owners) - own
        if other - own not in (0, 1):
            raise ValueError(f"it is not the turn of {own} marks against {other}")
        marks = "-XO" if own == other else "-OX"
        text = "".join(marks[owners.get(cell, 0)] for cell in range(len(grid.marks)))
        position = with_marks(grid, text)
        check_reachable(position)
        return position

    def _grid(self) -> Position:
        if self._empty is None:
            raise ValueError("START must come first")
        return self._empty

    def _cell(self, x: int, y: int) -> int:
        grid = self._grid()
        if not (0 <= x < grid.cols and 0 <= y < grid.rows):
            raise ValueError(
                f"{x},{y} is not from 0,0 to {grid.cols - 1},{grid.rows - 1}"
            )
        return y * grid.cols + x

    def _open_cell(self, owners: dict[int, int], x: int, y: int) -> int:
        if (cell := self._cell(x, y)) in owners:
            raise ValueError(f"{x},{y} is taken")
        return cell


def _read(lines: Iterable[str], commands: _Commands) -> None:
    """While the engine thinks, so that `yxstop` can stop the commands before it."""
    command, stop = [], Stop()
    try:
        for line in filter(None, (line.lstrip("\ufeff").strip() for line in lines)):
            if line.upper() == "END":
                break
            command.append(line)
            if (name := _first_word(command[0])[0].upper()) == "YXSTOP":
                stop.set()
                command, stop = [], Stop()
            elif name not in ("BOARD", "YXBOARD") or line.upper() == "DONE":
                commands.put((command, stop))
                command = []
    finally:
        commands.put(None)


def _first_word(text: str) -> tuple[str, str]:
    word, rest, *_ = *text.split(maxsplit=1), "", ""
    return word, rest


def _numbers(text: str, form: str) -> list[int]:
    words = text.replace(",", " ").split()
    is_whole = all(re.fullmatch(r"-?\d{1,20}", word) for word in words)
    if not is_whole or len(words) != form.count(",") + 1:
        raise ValueError(f"expected {form} in digits, not {quoted(text)}")
    return list(map(int, words))
