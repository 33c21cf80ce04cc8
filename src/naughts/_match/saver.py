"""When a match is saved, and where."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from naughts._match import Match, kept
from naughts._match.files import SaveFile


@dataclass
class Saver:
    """Saves one match after another, at every change.

    `warn` hears once of failure, and of each game that moves to the state folder.
    """

    file: SaveFile | None = None  # The current match's.
    reusable: SaveFile | None = None  # Later matches may have it too, one at a time.
    autosaves: bool = False  # Whether each match may go in the state folder.
    warn: Callable[[str], object] = lambda _: None
    _match: Match | None = field(default=None, init=False)
    _is_begun: bool = field(default=False, init=False)
    _has_warned: bool = field(default=False, init=False)

    def follow(self, match: Match, read_from: SaveFile | None = None) -> None:
        if last := self._match:
            is_spare = last.is_over or not last.history
            self.file = self.file if is_spare and self.file is self.reusable else None
            last.on_change = lambda: None
        self._match, self._is_begun, self.file = match, False, read_from or self.file
        match.on_change = self.save
        self.save()

    def save(self) -> Path | None:
        """Return where the match now is, if it could be saved and was worth it."""
        if not (match := self._match):
            return None
        # A game with no moves must not replace one that has some, nor come before it.
        is_new_file = self.file is not None and not self.file.exists
        if not (match.history or self._is_begun or is_new_file):
            return None
        if file := self.file:
            try:
                return self._write(match, file)
            except OSError as error:
                if not (self.autosaves and kept.is_autosave(file)):
                    self._fail(f"in {file.path}", error)
        if self.autosaves:
            try:
                return self._write(match, kept.new_autosave())
            except OSError as error:
                self._fail("in the state folder", error)
        return None

    def _write(self, match: Match, file: SaveFile) -> Path:
        is_autosave, displaces = kept.is_autosave(file), self._displaces(match, file)
        if displaces and is_autosave:
            file = kept.new_autosave()
        elif displaces and file.exists:
            name = kept.autosave_name(kept.take_in(file))
            self.warn(f"The game that was in {file.path} is now kept as {name}.")
        # An autosave that has gone was finished elsewhere, and its name is taken.
        file.write(match, must_exist=is_autosave and bool(file.held))
        self.file, self._is_begun = file, True
        if is_autosave and match.result != "-":
            kept.mark_finished(file)
        elif self.autosaves and not is_autosave and match.history:
            kept.link(file)
        return file.path

    def _displaces(self, match: Match, file: SaveFile) -> bool:
        """Whether it holds another game, or an ending that this one has left."""
        if not (held := file.held) or (self._is_begun and held.result == "-"):
            return False
        is_same = (held.start, held.history) == (match.start, match.history)
        is_same &= held.resigned == match.resigned
        return not is_same and bool(held.position.marks.strip("-") or held.undone)

    def _fail(self, where: str, error: OSError) -> None:
        if not self._has_warned:
            self._has_warned = True
            self.warn(f"The game cannot be saved {where}: {error.strerror}.")
