"""Players that are not people."""

from dataclasses import dataclass, field
from random import Random

from naughts._grid import Grid
from naughts.game._board import Board
from naughts.game._parsing import cell_name
from naughts.game._player import Player
from naughts.game._terminal import say
from naughts.opponent import Advice, advise


@dataclass
class Brain:
    """The thinking time and the randomness behind machines' moves and hints."""

    seconds: float = 1.0
    generator: Random = field(default_factory=Random)

    def think(self, grid: Grid, *, prove_blocks: bool = False) -> Advice:
        seed = self.generator.getrandbits(64)
        return advise(grid, self.seconds, seed, prove_blocks=prove_blocks)

    def hint(self, grid: Grid) -> str:
        move, proven = self.think(grid, prove_blocks=True)
        verdict = f"Proven: {perfect_play(proven)}" if proven else "Not proven"
        return f"Hint: {cell_name(move, grid)}. {verdict}."


def perfect_play(result: str) -> str:
    return ("a draw" if result == "D" else f"{result} wins") + " with perfect play"


class ComputerPlayer(Player):
    """Plays the best move that it can find in its time."""

    _kind = "computer"

    def __init__(self, symbol: str, brain: Brain) -> None:
        super().__init__(symbol)
        self._brain = brain

    def __str__(self) -> str:
        return f"{super().__str__()} ({self._kind})"

    def _choose(self, board: Board) -> int:
        cell = self._pick(board._grid)
        say(f"{self} plays {cell_name(cell, board._grid)}.")
        return cell

    def _pick(self, grid: Grid) -> int:
        return self._brain.think(grid).move


class RandomPlayer(ComputerPlayer):
    """Plays any open cell, each equally likely."""

    _kind = "random"

    def _pick(self, grid: Grid) -> int:
        return self._brain.generator.choice(grid.open_slots())


MACHINES = {player._kind: player for player in (RandomPlayer, ComputerPlayer)}
