"""A match's position, moves and players."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field

from naughts.position import Position, other, with_marks
from naughts.strategies import STRATEGIES, Chooser

HUMAN = "human"
PLAYERS = (HUMAN, *STRATEGIES)


@dataclass
class Match:
    """The position now, the moves that led to it, and who of PLAYERS has each side.

    Each change is one assignment, so that Ctrl-C cannot leave half of it to be saved.
    """

    position: Position
    moves: list[int] = field(default_factory=list)
    players: dict[str, str] = field(default_factory=lambda: dict.fromkeys("XO", HUMAN))
    chooser: Chooser = field(default_factory=Chooser)
    undone: list[tuple[int, str]] = field(default_factory=list)  # Cells and marks.
    resigned: str | None = None  # The side that did, at the end of the history.
    on_change: Callable[[], object] = lambda: None

    @property
    def start(self) -> Position:
        return self._with(dict.fromkeys(self.moves, "-"))

    @property
    def history(self) -> list[tuple[int, str]]:
        """The cell and mark of each move, and then of each that can be redone."""
        return [(cell, self.position.marks[cell]) for cell in self.moves] + self.undone

    @property
    def is_over(self) -> bool:
        return self.position.winner() != "-" or bool(self.resigned and not self.undone)

    @property
    def result(self) -> str:
        """The winner at the end of the history, however much of that is undone."""
        end = self._with(dict(self.undone)) if self.undone else self.position
        return other(self.resigned) if self.resigned else end.winner()

    @property
    def last_move(self) -> int | None:
        return self.moves[-1] if self.moves else None

    @property
    def player_to_move(self) -> str:
        return self.players[self.position.to_move]

    def play(self, cell: int, mark: str) -> None:
        """Mark an open cell. Turns are not checked: the game's classes allow any."""
        is_legal = mark == self.position.to_move and not self.is_over
        after = self.position.play(cell) if is_legal else self._with({cell: mark})
        moves = [*self.moves, cell]
        self.position, self.moves, self.undone, self.resigned = after, moves, [], None
        self.on_change()

    def resign(self, side: str | None) -> None:
        """End the game here. With None, take that back."""
        self.undone, self.resigned = [], side
        self.on_change()

    def play_strategy(self) -> None:
        """Let the strategy whose turn it is move."""
        cell = self.chooser.move(self.player_to_move, self.position)
        self.play(cell, self.position.to_move)

    def hand_over(self, level: str = "computer") -> None:
        """Let a strategy play the side to move, for the rest of this match."""
        self.players[self.position.to_move] = level
        self.on_change()

    def undo(self, sides: Container[str] = "XO") -> bool:
        """Go back to before a person's latest move for these sides, if there is one."""
        if self.resigned and self.is_over:
            self.resign(None)
            return True
        earlier = [turn for turn in self._turns_of(sides) if turn < len(self.moves)]
        return bool(earlier) and self.go_to(earlier[-1])

    def redo(self, sides: Container[str] = "XO") -> bool:
        """Go on to before such a person's next move, or else to the last one undone."""
        later = [turn for turn in self._turns_of(sides) if turn > len(self.moves)]
        return self.go_to(later[0] if later else len(self.history))

    def go_to(self, turn: int) -> bool:
        """Undo or redo until that many moves stand. Return whether that moved any."""
        history = self.history
        if turn == len(self.moves) or not 0 <= turn <= len(history):
            return False
        standing, undone = dict(history[:turn]), history[turn:]
        position = self._with(dict.fromkeys(self.moves, "-") | standing)
        self.position, self.moves, self.undone = position, list(standing), undone
        self.on_change()
        return True

    def stop_looking_back(self) -> None:
        """Return to the end of a finished game that was being stepped through."""
        if self.result != "-":
            self.go_to(len(self.history))

    def _turns_of(self, sides: Container[str]) -> list[int]:
        return [
            turn
            for turn, (_, side) in enumerate(self.history)
            if side in sides and self.players[side] == HUMAN
        ]

    def _with(self, changes: Mapping[int, str]) -> Position:
        marks = list(self.position.marks)
        for cell, mark in changes.items():
            marks[cell] = mark
        return with_marks(self.position, "".join(marks))
