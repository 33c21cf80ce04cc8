"""Landlock: limits that a process asks Linux to put on it, and cannot take off."""

import ctypes
import os
import struct
from pathlib import Path

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446  # System calls.
_PATH_BENEATH, _NO_NEW_PRIVILEGES = 1, 38
_WRITE, _READ, _LIST = 1 << 1, 1 << 2, 1 << 3
# To remove and make folders and files, to move them, and to cut a file short.
_CHANGE = sum(1 << bit for bit in (4, 5, 7, 8, 13, 14))
# How many rights each version knows: to files, to the network and to other processes.
_VERSIONS = (17, 4, 2), (17, 2, 2), (16, 2, 2), (15, 2, 0), (15, 0, 0), (13, 0, 0)
_LIBRARIES = "/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib"


def restrict(own: Path, readable: list[Path]) -> None:
    """Give up all other rights, for this thread and later ones, if the kernel can."""
    libc = ctypes.CDLL(None)
    for counts in _VERSIONS:
        known = [2**count - 1 for count in counts]
        denied = struct.pack("3Q", *known)
        if (rules := libc.syscall(_CREATE_RULESET, denied, len(denied), 0)) >= 0:
            break
    else:
        return
    granted = dict.fromkeys([*readable, *map(Path, _LIBRARIES)], _READ | _LIST)
    granted[Path(os.devnull)] = _READ | _WRITE
    granted[own] = _READ | _LIST | _WRITE | _CHANGE
    for path in filter(Path.exists, granted):
        place = os.open(path, os.O_PATH)
        rule = struct.pack("=Qi", granted[path] & known[0], place)
        libc.syscall(_ADD_RULE, rules, _PATH_BENEATH, rule, 0)
        os.close(place)
    libc.prctl(_NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    if libc.syscall(_RESTRICT_SELF, rules, 0):
        raise OSError("Landlock is there, but would not start")
