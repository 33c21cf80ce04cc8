"""All talk with the user. Rich lays text out; print() and input() carry it."""

import io
import locale
import shutil
import sys
from collections.abc import Callable
from typing import Any, TextIO, TypeVar

from rich.console import COLOR_SYSTEMS, Console
from rich.style import Style
from rich.table import Table
from rich.text import Text

from naughts._quoting import HAS_NULS, quoted
from naughts._terminal.parsing import InvalidInputError

Answer = TypeVar("Answer")

WARNING = "yellow"
_NARROWEST, _ENDLESS = 20, 100_000  # Widths to lay text out in.


def is_terminal(stream: object) -> bool:
    return bool(getattr(stream, "isatty", bool)())


class Screen(Console):
    """A Rich console for a stream, by default stdout. Text is never markup."""

    def __init__(self, stream: TextIO | None = None, **settings: Any) -> None:
        stream = stream or sys.stdout
        width, height = shutil.get_terminal_size()  # Rich would believe COLUMNS=0.
        usual: dict[str, Any] = {"file": stream, "width": width, "height": height}
        super().__init__(
            force_terminal=is_terminal(stream),
            force_jupyter=False,
            markup=False,
            emoji=False,
            highlight=False,
            **usual | settings,
        )

    @property
    def encoding(self) -> str:
        # In the C locale, Python's streams claim UTF-8 all the same.
        return "ascii" if locale.setlocale(locale.LC_CTYPE) == "C" else super().encoding

    @property
    def is_plain(self) -> bool:
        """A legacy Windows console would show the codes for styles as text."""
        return self.legacy_windows or self.no_color

    def paint(self, text: str, style: str) -> str:
        """The text with the codes for a style, if this stream shows styles."""
        system = None if self.is_plain else COLOR_SYSTEMS.get(self.color_system or "")
        return Style.parse(style).render(text, color_system=system)

    def show_cursor(self, show: bool = True) -> bool:
        """Never hide it, so that no signal can leave it hidden."""
        return False


def say(content: str | Table = "", style: str = "", *, wrap: bool = True) -> None:
    """Print plain text, never read as markup, or a table.

    On a terminal, long lines break between words unless `wrap` is off.
    """
    print(_render(content, style, wrap, sys.stdout))


def complain(text: str, *, wrap: bool = True) -> None:
    if sys.stderr:
        print(_render(text, "", wrap, sys.stderr), file=sys.stderr)


def _render(content: str | Table, style: str, wrap: bool, stream: TextIO) -> str:
    screen = Screen(stream)
    # In colour, a chart's bars would all run to the end, in grey.
    is_plain = screen.is_plain or isinstance(content, Table)
    page = io.TextIOWrapper(io.BytesIO(), screen.encoding, "backslashreplace", "")
    width = max(screen.width, _NARROWEST) if wrap and screen.is_terminal else _ENDLESS
    writer = Screen(
        stream, file=page, width=width, color_system=None if is_plain else "auto"
    )
    writer.print(Text(content, style) if isinstance(content, str) else content)
    page.seek(0)
    lines = page.read().split("\n")[:-1]
    # A table pads its last column, which would wrap on a narrower screen.
    return "\n".join(map(str.rstrip, lines) if isinstance(content, Table) else lines)


def ask(prompt: str) -> str:
    try:
        answer = input(prompt)
    except (EOFError, KeyboardInterrupt):
        print()  # End the prompt's line.
        raise
    if not is_terminal(sys.stdin):
        print()  # Nothing echoed the Enter key.
    if "\0" in answer:
        raise InvalidInputError(f"{quoted(answer)} {HAS_NULS}.")
    return answer


def until_valid(attempt: Callable[[], Answer]) -> Answer:
    """Repeat a question, saying each time what was wrong with the answer."""
    while True:
        try:
            return attempt()
        except InvalidInputError as error:
            say(str(error), WARNING)
