"""Reading a folder, and the zips in it, into a tree that knows its answers."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse, groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from naughts._checker.reading.source import LARGEST

FILE, RIGHT = "hw5.py", "hw5/hw5.py"
LARGEST_ZIP = 200 * 10**6  # Bytes, unpacked, with the zips that are inside it.
_OVERHEAD = 4096  # Bytes for each file or folder, so that their number is limited too.
_DEEPEST = 8  # Levels of folders.
_NOBODYS = re.compile(r"\..*|__\w+|venv|site-packages|node_modules")  # Such as .git.
_MAY_BE_CODE = re.compile(r".*\.(py|ipynb|txt|rtf|docx)|[^.]*", re.IGNORECASE)
LIKE_HW5 = re.compile(r"(hw|homework)[ _-]*0?5(\.(py|txt|rtf|ipynb|zip|docx))*", re.I)
# A line that is quoted in a page of feedback does not count.
_DEFINED = rb"(?m)^(?! +line \d).*?def +(wizards|open_slots|tic_tac_toe|play_games)\b"
# How Canvas names a file: the student and their number, then the file's own number.
_UPLOAD = re.compile(r"(?i)(?!hw_?\d)(.+?)(?:_LATE)?(_\d+)_(?:\d+_|text\.|link\.)")


@dataclass(eq=False)
class Entry:
    path: Path
    entries: Sequence["Entry"] = ()
    is_folder: bool = False  # A zip is one too, and so is an upload.
    is_upload: bool = False  # The files that Canvas has named after one student.
    data: bytes = b""  # The start of a file.
    fault: str = ""  # Why it cannot be read.

    @cached_property
    def likeness(self) -> int:
        """To an answer: one for its name, and two for each function."""
        is_named = LIKE_HW5.fullmatch(self.path.name) and not self.is_folder
        return bool(is_named) + 2 * len(set(re.findall(_DEFINED, self.data)))

    @cached_property
    def answers(self) -> list["Entry"]:
        """The likeliest first."""
        inside = [answer for entry in self.entries for answer in entry.answers]
        return [self] if self.likeness else sorted(inside, key=self._rank, reverse=True)

    def _rank(self, file: "Entry") -> tuple[object, ...]:
        path, is_placed = file.path, file.path.parent.name.lower() == "hw5"
        is_right = path == self.path / RIGHT
        return is_right, path.name == FILE, file.likeness, is_placed, -len(path.parts)

    @property
    def place(self) -> str:
        """Of its likeliest answer, or a dot if that is itself or there is none."""
        answer = next(iter(self.answers), self)
        return os.path.relpath(answer.path, self.path).replace(os.sep, "/")


@dataclass
class Reader:
    ours: str | None  # The real path of a folder to leave out.
    room: int = LARGEST_ZIP

    def read(self, path: Path, real: Path, depth: int = 0) -> Entry:
        """What is in a zip has a `real` place, and another `path` to show."""
        try:
            if depth and real.is_symlink():  # It could lead to a classmate's answer.
                return Entry(path, is_folder=real.is_dir(), fault="it is a link")
            if real.is_dir():
                return Entry(path, [*self._entries(path, real, depth)], is_folder=True)
            if real.exists() and not real.is_file():  # Opening a pipe could hang.
                return Entry(path, fault="it is not an ordinary file")
            if path.suffix.lower() == ".zip":
                return self._unzipped(path, real, depth)
            if depth and not _MAY_BE_CODE.fullmatch(path.name):
                return Entry(path, fault="it is not a Python file")
            with real.open("rb") as file:
                return Entry(path, data=file.read(LARGEST + 1))
        except Exception as error:  # A damaged zip can raise almost anything.
            return Entry(path, fault=getattr(error, "strerror", None) or str(error))

    def _entries(self, path: Path, real: Path, depth: int) -> Iterator[Entry]:
        names = sorted(filterfalse(_NOBODYS.fullmatch, os.listdir(real)))
        names = [name for name in names if os.path.realpath(real / name) != self.ours]
        for student, alike in groupby(names if depth < _DEEPEST else [], _uploader):
            files = [self.read(path / name, real / name, depth + 1) for name in alike]
            upload = Entry(path / student, files, is_folder=True, is_upload=True)
            yield from [upload] if student else files

    def _unzipped(self, path: Path, real: Path, depth: int) -> Entry:
        room = LARGEST_ZIP if real == path else self.room
        with ZipFile(real) as archive, TemporaryDirectory() as folder:
            for each in archive.infolist():
                each.filename = each.filename.replace("\\", "/")  # As PowerShell zips.
                room -= each.file_size + _OVERHEAD * len(each.filename.split("/"))
                if each.compress_type > ZIP_DEFLATED:  # zipfile cannot limit those.
                    raise ValueError("its compression is unusual; unpack it")
            if room < 0:
                raise ValueError(f"it holds over {LARGEST_ZIP // 10**6} MB; unpack it")
            self.room = room
            archive.extractall(folder, archive.infolist())
            return self.read(path, Path(folder), depth)


def _uploader(name: str) -> str:
    return found[1] + found[2] if (found := _UPLOAD.match(name)) else ""
