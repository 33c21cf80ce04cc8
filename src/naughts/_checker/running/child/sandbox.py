"""Keeping a student's code to its own folder, by an audit hook over Landlock."""

import os
import re
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NoReturn

from .landlock import restrict

# What Python's audit events are for. The first that fits counts.
_DEEDS = {
    "": r"os\.(putenv|unsetenv|add_dll_directory)",
    "read": r"open$|os\.(listdir|scandir|chdir|f?walk)",
    "change": r"os\.(mkdir|remove$|rename|rmdir|truncate)",
    "start a process": r"os\.(exec|fork|\w*spawn|startfile|system)|\w*subprocess",
    "use the network": r"socket\.(?!gethostname)",
    "reach another process": r"os\.kill|resource\.prlimit|syslog",
    "call on the system directly": r"os\.|ctypes\.dl|sqlite3|_winapi|winreg",
}
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC


def confine(refuse: Callable[[str], NoReturn]) -> None:
    """Call it before any thread starts. It gives `refuse` the deed, in words."""
    own, prefixes = Path.cwd(), {Path(sys.prefix), Path(sys.base_prefix)}
    # The others are somebody's projects, which were installed as editable.
    python = [path for path in map(Path, sys.path) if prefixes & {*path.parents}]
    sys.path[:] = map(str, python)
    places = {"read": [own, *python], "change": [own]}

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if not (deed := _deed(event)):
            return
        if deed not in places:
            refuse(deed)
        if event == "open":
            deed = "change" if arguments[2] & _WRITING else deed
            arguments = () if arguments[0] == os.devnull else arguments[:1]
        for name in arguments:
            if isinstance(name, str | bytes | os.PathLike):
                path = Path(os.path.abspath(name := os.fsdecode(name)))
                if not any(map(path.is_relative_to, places[deed])):
                    refuse(f"{deed} {name!r}, which is outside its own folder")

    if sys.platform == "linux":
        restrict(own, [*python, Path(sys.base_prefix, "lib")])
    sys.addaudithook(audit)


@cache
def _deed(event: str) -> str:
    return next((deed for deed in _DEEDS if re.match(_DEEDS[deed], event)), "")
