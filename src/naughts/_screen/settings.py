"""What the full screen remembers from one run to the next: the form, and the theme."""

import json
from contextlib import suppress

from naughts._match import PLAYERS, kept
from naughts._screen.palette import PALETTES
from naughts._terminal.parsing import parse_size

_FILE = "settings.json"
_AT_FIRST = {"size": "3x3 k=3", "X": "human", "O": "computer", "theme": "dark"}


def recalled() -> dict[str, str]:
    """A file that is missing or damaged costs nobody a game, so is passed over."""
    with suppress(OSError, ValueError, TypeError, RecursionError):
        stored = json.loads((kept.state_folder() / _FILE).read_bytes())
        found = {key: str(value) for key, value in (_AT_FIRST | stored).items()}
        parse_size(found["size"])
        if found["theme"] in PALETTES and {found["X"], found["O"]} <= set(PLAYERS):
            return found
    return _AT_FIRST


def remember(**changes: str) -> None:
    with suppress(OSError):
        kept.put(_FILE, json.dumps(recalled() | changes).encode())
