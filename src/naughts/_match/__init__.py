"""A game in progress. It neither prints nor reads, so any interface can play it."""

from collections.abc import Container
from dataclasses import dataclass, field

from naughts.opponent import Advice
from naughts.position import Position, with_marks
from naughts.strategies import Engine

HUMAN = "human"


@dataclass
class Match:
    """The position now, the moves that led to it, and who plays each side.

    A side's player is HUMAN or the name of a strategy.
    """

    position: Position
    moves: list[int] = field(default_factory=list)
    players: dict[str, str] = field(default_factory=lambda: dict.fromkeys("XO", HUMAN))
    engine: Engine = field(default_factory=Engine)

    @property
    def is_over(self) -> bool:
        return self.position.winner() != "-"

    @property
    def last_move(self) -> int | None:
        return self.moves[-1] if self.moves else None

    @property
    def player_to_move(self) -> str:
        return self.players[self.position.to_move]

    def play(self, cell: int, mark: str) -> None:
        """Mark an open cell. Turns are not checked: the game's classes allow any."""
        if mark == self.position.to_move and not self.is_over:
            self.position = self.position.play(cell)
        else:
            self._overwrite([cell], mark)
        self.moves.append(cell)

    def play_strategy(self) -> int:
        """Let the strategy whose turn it is move, and return its cell."""
        cell = self.engine.move(self.player_to_move, self.position)
        self.play(cell, self.position.to_move)
        return cell

    def hand_over(self) -> None:
        """Let the computer play the side to move, for the rest of this match."""
        self.players[self.position.to_move] = "computer"

    def hint(self) -> Advice:
        return self.engine.hint(self.position)

    def undo(self, sides: Container[str] = "XO") -> bool:
        """Go back to before a person's latest move for these sides, if there is one."""
        for turn, cell in reversed(list(enumerate(self.moves))):
            side = self.position.marks[cell]
            if side in sides and self.players[side] == HUMAN:
                self._overwrite(self.moves[turn:], "-")
                del self.moves[turn:]
                return True
        return False

    def _overwrite(self, cells: list[int], mark: str) -> None:
        marks = list(self.position.marks)
        for cell in cells:
            marks[cell] = mark
        self.position = with_marks(self.position, "".join(marks))
