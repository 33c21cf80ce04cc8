"""The environment variables, which are read while naughts is being imported."""

import os
import re
import sys
from typing import NoReturn

BAD_ARGUMENT = 2  # The command's exit status.


def setting(variable: str, *valid: str) -> str:
    value = os.environ.get(variable, "")
    if value and value not in valid:
        cure = f"leave it unset or use: {', '.join(valid)}"
        refuse(ValueError(f"{variable} is {value!a}; {cure}"))
    return value


def refuse(error: Exception) -> NoReturn:
    """Raise it, except in the command, whose main() is not yet there to catch it."""
    program = os.path.basename(sys.argv[0]) if sys.argv else ""
    if program == "-m":  # Python is still importing the module that follows -m.
        program = sys.orig_argv[-len(sys.argv)]
    if re.fullmatch(r"(-\w*m)?naughts(\.exe)?", program):
        print(f"naughts: error: {error}", file=sys.stderr)
        sys.exit(BAD_ARGUMENT)
    raise error
