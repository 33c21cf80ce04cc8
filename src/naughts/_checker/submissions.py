"""Finding whose answers there are, among files and folders."""

import errno
import os
import re
import stat
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from naughts._checker.findings import Problem
from naughts._checker.source import LARGEST, Source, read, unreadable

_FOLDER, _FILE = "hw5", "hw5.py"
_DEEPEST = 4  # Levels of a student's folder that are searched.
_NOBODYS = re.compile(r"\..*|__\w+|venv|node_modules")  # Such as .git and __pycache__.
_LIKE_HW5 = re.compile(r"(hw|homework)[ _-]*0?5(\.(py|txt|rtf|ipynb|zip|docx))*", re.I)
_MAY_BE_CODE = re.compile(r".*\.(py|ipynb)(\.(txt|rtf))?|.*5.*\.(txt|rtf)|[^.]*", re.I)
_DEFINED = re.compile(rb"def +(wizards|open_slots|tic_tac_toe|play_games)\b")


@dataclass(frozen=True)
class Submission:
    student: str
    file: str
    source: Source
    problems: tuple[Problem, ...] = ()  # With its name or its place.
    needs_renaming: bool = False  # A file that is asked for by name loses nothing.


def find(paths: Sequence[str], is_one: bool, ours: Path | None) -> list[Submission]:
    """With `is_one`, no folder is a class. The folder `ours` is no student's.

    Raises an OSError only if one of the paths itself cannot be read.
    """
    found = []
    for path in paths:
        if not os.path.isdir(path):
            found.append(_named(path, read(_start_of(Path(path)))))
            continue
        entries = [e for e in _entries(Path(path)) if Path(os.path.realpath(e)) != ours]
        members = [] if is_one else _class(Path(path), entries, len(paths) == 1)
        found += members or [_in_folder(Path(path), _answer_in(Path(path)), True)]
    counts = Counter(each.student for each in found)
    return [replace(s, student=s.file) if counts[s.student] > 1 else s for s in found]


def _class(folder: Path, entries: list[Path], is_alone: bool) -> list[Submission]:
    """Its members, or nobody if the folder looks like one student's."""
    answers = {entry: _answer_in(entry) for entry in entries if os.path.isdir(entry)}
    # With no subfolders, any file may be a student's. Beside them, few are.
    kinds = () if answers else (".py", ".ipynb", ".zip")
    files = [
        e for e in entries if e not in answers and (_likeness(e) or e.suffix in kinds)
    ]
    holders = [*filter(answers.get, answers), *filter(_likeness, files)]
    others = [each for each in holders if each.name.lower() not in (_FOLDER, _FILE)]
    has_own = any(each.name.lower() == _FOLDER or each in files for each in entries)
    may_be = is_alone and answers and not os.path.exists(folder / ".git")
    if len(others) < 2 and not (may_be and (answers.keys() & others or not has_own)):
        return []
    places = Counter(a.relative_to(e).as_posix() for e, a in answers.items() if a)
    is_top_right = places[_FILE] > places[f"{_FOLDER}/{_FILE}"]
    return [
        *(_in_folder(entry, answer, is_top_right) for entry, answer in answers.items()),
        *(_named(str(file), _source(file)) for file in files),
    ]


def _named(file: str, source: Source) -> Submission:
    path = Path(file)
    student = _owner(path.parent) if _LIKE_HW5.fullmatch(path.name) else path.stem
    return Submission(student, file, source, needs_renaming=path.name != _FILE)


def _in_folder(folder: Path, answer: Path | None, is_top_right: bool) -> Submission:
    right = [f"{_FOLDER}/{_FILE}", _FILE][: 1 + is_top_right]
    if answer is None:
        missing = unreadable(f"No {_FILE} was found.", kind="no-file")
        return Submission(_owner(folder), str(folder), missing)
    submission = Submission(_owner(folder), str(answer), _source(answer))
    if (place := answer.relative_to(folder).as_posix()) in right:
        return submission
    message = "The file is misnamed, or in the wrong place."
    expected = right[0] if "/" in place else right[-1]
    problem = Problem("file-name", message, expected=expected, got=place)
    return replace(submission, problems=(problem,))


def _owner(folder: Path) -> str:
    folder = Path(os.path.abspath(folder))
    return folder.parent.name if folder.name.lower() == _FOLDER else folder.name


def _answer_in(folder: Path) -> Path | None:
    """The likeliest file."""

    def rank(file: Path) -> tuple[object, ...]:
        is_placed = file.parent.name.lower() == _FOLDER
        is_right = file == folder / _FOLDER / _FILE
        return is_right, file.name == _FILE, likeness[file], is_placed, -len(file.parts)

    likeness = {file: _likeness(file) for file in _files(folder, _DEEPEST)}
    return max(filter(likeness.get, likeness), key=rank, default=None)


def _likeness(file: Path) -> int:
    """To an answer: one for its name, and two for each function."""
    try:
        text = _start_of(file) if _MAY_BE_CODE.fullmatch(file.name) else b""
    except OSError:
        text = b""
    is_named = _LIKE_HW5.fullmatch(file.name) and not os.path.isdir(file)
    return bool(is_named) + 2 * len(set(_DEFINED.findall(text)))


def _files(folder: Path, depth: int) -> Iterator[Path]:
    with suppress(OSError):
        for entry in _entries(folder):
            if not os.path.isdir(entry):
                yield entry
            elif depth > 1 and not entry.is_symlink():
                yield from _files(entry, depth - 1)


def _entries(folder: Path) -> list[Path]:
    return sorted(e for e in folder.iterdir() if not _NOBODYS.fullmatch(e.name))


def _source(file: Path) -> Source:
    try:
        return read(_start_of(file))
    except OSError as error:
        return unreadable(f"The file cannot be read: {error.strerror}.")


def _start_of(file: Path) -> bytes:
    if not stat.S_ISREG(file.stat().st_mode):  # Opening a pipe could hang.
        raise OSError(errno.EINVAL, "it is not an ordinary file", str(file))
    with file.open("rb") as opened:
        return opened.read(LARGEST + 1)
