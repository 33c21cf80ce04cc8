"""The engine's best few moves: a panel that lists them, and notes for the grid."""

from collections.abc import AsyncIterator, Sequence
from functools import partial

from textual.content import Content
from textual.widgets import Static

from naughts._screen.picture import Note
from naughts._screen.thinking import thought
from naughts._shared.limit import Limit
from naughts._terminal import wording
from naughts._terminal.candidates import FEW, worth_listing
from naughts.opponent import Advice, Ranking, Searcher
from naughts.position import Position
from naughts.solver import MAX_SOLVED_CELLS

_ROUNDS = 0.1, 0.4, 1.5, 6, 22  # Seconds. It then rests, for the battery's sake.
_BEHIND, _AHEAD = 0.4, 0.6


class Analysis(Static):
    BORDER_TITLE = "Best moves"
    moves: Sequence[Advice] = ()

    def clear(self) -> None:
        self.moves, self.border_subtitle = (), ""
        self.update("")

    async def deepen(
        self, position: Position, searcher: Searcher
    ) -> AsyncIterator[None]:
        """Pause each time that `moves` is better known.

        On a grid that the solver takes, that has every move whose result is proved.
        """
        is_small = len(position.marks) <= MAX_SOLVED_CELLS
        self.border_subtitle = "thinking…"
        for seconds in _ROUNDS:
            look = partial(_ranked, position, seconds, searcher)
            found = await thought(look)
            listed = await thought(partial(worth_listing, found[:FEW], position))
            self.moves = found if is_small else listed
            self.update(Content("\n".join(_line(move, position) for move in listed)))
            yield
            if all(move.winner == "D" or move.moves_left for move in self.moves):
                break
        self.border_subtitle = ""


def note_on(move: Advice, position: Position) -> Note:
    if proof := wording.proof(move, position):
        shade = {1.0: "win", 0.5: "draw", 0.0: "loss"}[move.chance]
        return Note(wording.label(move, position), proof.split(" ", 1), shade)
    shade = ("behind", "even", "ahead")[
        (move.chance > _BEHIND) + (move.chance >= _AHEAD)
    ]
    figure = wording.percent(move.chance)
    return Note(figure.rstrip("%"), [figure], shade)


def _ranked(position: Position, seconds: float, searcher: Searcher) -> list[Advice]:
    return Ranking(position, Limit(seconds), 0, searcher).moves(FEW)


def _line(move: Advice, position: Position) -> str:
    return f"{wording.cell_name(move.move, position):4} {wording.worth(move, position)}"
