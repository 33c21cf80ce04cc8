"""What is known of each open cell, as it is laid over the grid."""

from collections.abc import Mapping

from naughts._chances import Chances
from naughts._terminal import wording
from naughts._terminal.heat_map import heats, label
from naughts.position import Position
from naughts.solver import Outcome

_KEY = "Chances in random play, or W, D, L in perfect play, with the moves left."


class Analysis:
    def __init__(
        self, position: Position, chances: Chances, outcomes: Mapping[int, Outcome]
    ) -> None:
        self.heats = heats(chances.by_cell, chances.margin)
        self._position, self._chances, self._outcomes = position, chances, outcomes

    def figures(self, cell: int) -> tuple[str, str]:
        """The chance and the result. Either is empty if it is not known."""
        chance, outcome = self._chances.by_cell.get(cell), self._outcomes.get(cell)
        return (
            "" if chance is None else wording.percent(chance),
            label(outcome, self._position.to_move).strip() if outcome else "",
        )

    def in_words(self, cell: int) -> str:
        if self._position.marks[cell] != "-":
            return _KEY
        (chance, result), parts = self.figures(cell), []
        if chance:
            games = self._chances.games
            sample = f" (of {games:,})" if games and not result else ""
            parts.append(
                f"{self._position.to_move} wins {chance} of random games{sample}"
            )
        if (outcome := self._outcomes.get(cell)) and outcome.winner:
            moves = outcome.moves_left
            length = f", in {moves} move{'s' * (moves > 1)}" if moves else ""
            parts.append(wording.perfect_play(outcome.winner) + length)
        name = wording.short_name(cell, self._position)
        return f"{name}: {'; '.join(parts) or 'there was no time to reach it'}."
