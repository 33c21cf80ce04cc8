"""Typing the name of a cell, in place of steering the cursor to it."""

from collections.abc import Callable
from contextlib import suppress
from string import ascii_lowercase, digits

from textual.timer import Timer
from textual.widgets import Static

from naughts._screen.grid import GridView
from naughts._terminal.parsing import InvalidInputError, parse_move
from naughts._terminal.wording import column_letters

# A letter such as h is both a column and a command. It is the command if no digit
# comes within so many seconds.
WAIT = 0.7
_LONGEST = len("64 64")


class Square(Static):
    DEFAULT_CSS = """
    Square {
        display: none; width: auto; padding: 0 1;
        color: $primary; text-style: bold reverse;
    }
    """

    def __init__(self, grid: GridView, refuse: Callable[[str], object]) -> None:
        super().__init__(markup=False)
        self._grid, self._refuse = grid, refuse
        self._text = ""
        self._waiting: Timer | None = None

    async def takes(self, key: str) -> bool:
        """Whether the key is used up here."""
        key = key.lower()
        if self._waiting and not (key in set(digits) or key in ("escape", "backspace")):
            await self._run_command()
            if not self.screen.is_active:
                return True
        is_command = key in self.screen.active_bindings
        if key in set(digits):
            self.set(self._text + key)
        elif key in set(column_letters(self._grid.picture.position)) and is_command:
            self.set(key)
            self._waiting = self.set_timer(WAIT, self._run_command)
        elif key in set(ascii_lowercase) and not is_command:
            self.set(key)
        elif not self._text:
            return False
        elif key in ("space", "comma") and self._text.rstrip().isdigit():
            self.set(f"{self._text.rstrip()} ")
        elif key == "backspace":
            self.set(self._text[:-1])
        elif key in ("enter", "space"):
            return not self._is_valid()  # If so, the key goes on to mark the cell.
        else:
            self.set("")
            return False
        return True

    def set(self, text: str) -> None:
        if self._waiting:
            self._waiting.stop()
        self._text, self._waiting, self.display = text[:_LONGEST], None, bool(text)
        self.update(f"Cell: {self._text}_")
        with suppress(InvalidInputError):
            self._point()

    def _point(self) -> None:
        self._grid.move_cursor(parse_move(self._text, self._grid.picture.position))

    def _is_valid(self) -> bool:
        try:
            self._point()
        except InvalidInputError as error:
            self._refuse(str(error))
            return False
        finally:
            self.set("")
        return True

    async def _run_command(self) -> None:
        if self._waiting:
            action = self.screen.active_bindings[self._text].binding.action
            self._waiting = None  # To stop the timer would cancel this call.
            self.set("")
            await self.screen.run_action(action)
