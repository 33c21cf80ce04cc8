"""All talk with the user, through plain print() and input()."""

import io
import locale
import os
import sys
from collections.abc import Callable
from typing import TypeVar

from rich.console import Console
from rich.text import Text

from naughts.game._parsing import InvalidInputError

Answer = TypeVar("Answer")


def _encoding() -> str:
    return getattr(sys.stdout, "encoding", None) or "utf-8"


def has_unicode() -> bool:
    """Whether the terminal can show more than ASCII."""
    # In the C locale Python writes UTF-8 all the same, so ask the locale too.
    encodings = [_encoding()]
    if hasattr(locale, "nl_langinfo"):
        encodings.append(locale.nl_langinfo(locale.CODESET))
    return all(encoding.lower().startswith("utf") for encoding in encodings)


def is_terminal(stream: object) -> bool:
    return bool(getattr(stream, "isatty", bool)())


def say(text: str | Text = "", style: str = "") -> None:
    """Print plain text, never read as markup, or text that already has styles."""
    styled = is_terminal(sys.stdout) and not os.environ.get("NO_COLOR")
    rendered = io.StringIO()
    console = Console(
        file=rendered, force_terminal=styled, no_color=False, force_jupyter=False
    )
    if isinstance(text, str):
        text = Text(text, style)
    console.print(text, end="", soft_wrap=True)
    encoding = _encoding() if has_unicode() else "ascii"
    print(rendered.getvalue().encode(encoding, "backslashreplace").decode(encoding))


def ask(prompt: str) -> str:
    try:
        answer = input(prompt)
    except (EOFError, KeyboardInterrupt):
        print()  # End the prompt's line.
        raise
    if not is_terminal(sys.stdin):
        print()  # Nothing echoed the Enter key.
    return answer


def until_valid(attempt: Callable[[], Answer]) -> Answer:
    """Repeat a question, saying each time what was wrong with the answer."""
    while True:
        try:
            return attempt()
        except InvalidInputError as error:
            say(str(error), "yellow")
