"""When a match is saved, and where."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from naughts._match import Match, files
from naughts._match.files import SaveFile


@dataclass
class Saver:
    """Saves one match after another, at every change. `warn` hears once of failure."""

    file: SaveFile | None = None  # The current match's.
    reusable: SaveFile | None = None  # Later matches may have it too, one at a time.
    autosaves: bool = False  # Whether the state folder may be used.
    warn: Callable[[str], object] = lambda _: None
    _match: Match | None = field(default=None, init=False)
    _is_begun: bool = field(default=False, init=False)
    _has_warned: bool = field(default=False, init=False)

    def follow(self, match: Match) -> None:
        if last := self._match:
            is_spare = last.is_over or not last.history
            self.file = self.file if is_spare and self.file is self.reusable else None
        self._match, self._is_begun = match, False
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
        if self.file:
            try:
                return self._write(match, self.file)
            except OSError as error:
                if not (self.autosaves and self.file.is_autosave):
                    self._fail(f"in {self.file.path}", error)
        if self.autosaves:
            try:
                return self._write(match, files.new_autosave())
            except OSError as error:
                self._fail("in the state folder", error)
        return None

    def _write(self, match: Match, file: SaveFile) -> Path:
        file.write(match)
        self.file, self._is_begun = file, True
        if self.autosaves:
            if match.is_over and match.moves:
                files.keep_for_review(match)
            if not file.is_autosave:
                files.list_in_state_folder(
                    file, bool(match.history) and not match.is_over
                )
            files.prune()
        return file.path

    def _fail(self, where: str, error: OSError) -> None:
        if not self._has_warned:
            self._has_warned = True
            self.warn(f"The game cannot be saved {where}: {error.strerror}.")
