"""Finding whose answers there are, among files and folders."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from naughts._checker.answers.files import FILE, LIKE_HW5, RIGHT, Entry, Reader
from naughts._checker.findings import Problem
from naughts._checker.reading.source import Source, read, unreadable

_MOST_DRAFTS = 3  # Of one student's answer, side by side. More are a class's.
_TEACHERS = re.compile(r"(?i)readme|license|.*\.(txt|md|csv|json|xlsx?|ini|db|sh)")


class Submission(NamedTuple):
    student: str
    file: str
    source: Source
    problems: tuple[Problem, ...] = ()  # With its name or its place.
    needs_renaming: bool = False  # A file that is asked for by name loses nothing.
    doubt: str = ""


def find(paths: Sequence[str], is_one: bool, ours: str | None) -> list[Submission]:
    """With `is_one`, no folder is a class. The folder `ours` is no student's.

    Raises an OSError only if one of the paths itself cannot be read.
    """
    found: list[Submission] = []
    for path in paths:
        if (top := Reader(ours).read(Path(path), Path(path))).fault:
            raise OSError(0, top.fault, path)
        if not top.is_folder:
            needs_renaming = top.path.name != FILE
            found.append(_row(top)._replace(file=path, needs_renaming=needs_renaming))
        elif not is_one and (_is_class(top) or _may_be_class(top, len(paths) == 1)):
            found += _members(top)
        else:
            found.append(_row(top))
    counts = Counter(each.student for each in found)
    return [s._replace(student=s.file) if counts[s.student] > 1 else s for s in found]


def _is_class(folder: Entry, is_alone: bool = True) -> bool:
    """Beside other answers it needs more proof, as it may be one with its drafts."""
    has_own, others = folder.place in (FILE, RIGHT), _others(folder)
    if folder.is_upload or (has_own and not is_alone and len(others) <= _MOST_DRAFTS):
        return False
    holders = [entry for entry in folder.entries if entry.answers]
    return (
        any(entry.is_upload for entry in others)
        or sum(entry.is_folder for entry in others) > 1
        or (not has_own and len(others) > (1 if is_alone else _MOST_DRAFTS))
        or any(_is_class(entry, is_alone and len(holders) == 1) for entry in holders)
    )


def _may_be_class(folder: Entry, is_alone: bool) -> bool:
    """Less will do for a folder that the user names."""
    others, folders = _others(folder), [e for e in folder.entries if e.is_folder]
    has_own = folder.answers or any(LIKE_HW5.fullmatch(e.path.name) for e in folders)
    may_be = is_alone and folders and not os.path.exists(folder.path / ".git")
    return len(others) > 1 or bool(may_be and ({*others} & {*folders} or not has_own))


def _others(folder: Entry) -> list[Entry]:
    """Those of its entries that hold an answer, and may be named after a student."""
    named = (e for e in folder.entries if not LIKE_HW5.fullmatch(e.path.name))
    return [entry for entry in named if entry.answers]


def _members(folder: Entry, is_alone: bool = True) -> Iterator[Submission]:
    is_alone &= sum(bool(entry.answers) for entry in folder.entries) == 1
    places = Counter(entry.place for entry in folder.entries)
    has_folders = any(os.path.isdir(entry.path) for entry in folder.entries)
    for entry in folder.entries:
        name = entry.path.name
        is_script = has_folders and name.endswith(".py") and read(entry.data).statements
        is_teachers = not entry.is_folder and (is_script or _TEACHERS.fullmatch(name))
        if _is_class(entry, is_alone):
            for row in _members(entry, is_alone):
                yield row if is_alone else row._replace(student=f"{name}/{row.student}")
        elif entry.answers or not is_teachers:
            yield _row(entry, is_top_right=places[FILE] > places[RIGHT])


def _row(entry: Entry, is_top_right: bool = True) -> Submission:
    path = Path(os.path.abspath(entry.path))
    path = path if entry.is_folder and path.suffix != ".zip" else path.with_suffix("")
    names = (name for name in reversed(path.parts) if not LIKE_HW5.fullmatch(name))
    file, *others = entry.answers or [entry.entries[0] if entry.is_upload else entry]
    if file.fault:
        source = unreadable(f"The file cannot be read: {file.fault}.")
    elif file.is_folder:
        source = unreadable(f"No {FILE} was found.", kind="no-file")
    else:
        source = read(file.data)
    row = Submission(next(names), str(file.path), source)

    place, right = entry.place, [".", RIGHT, FILE][: 2 + is_top_right]
    if others and place not in right:
        row = row._replace(doubt=f"Another file may be the answer: {others[0].path}.")
    is_zipped = not os.path.lexists(file.path)  # There any place will do.
    if place in right or entry.is_upload or (is_zipped and file.path.name == FILE):
        return row
    message = "The file is misnamed, or in the wrong place."
    expected = RIGHT if "/" in place else right[-1]
    problem = Problem("file-name", message, expected=expected, got=place)
    return row._replace(problems=(problem,))
