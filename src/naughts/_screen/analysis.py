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
from naughts.opponent import Advice, Ranking, Searcher, Turn
from naughts.position import Position, other
from naughts.solver import MAX_SOLVED_CELLS

_ROUNDS = 0.1, 0.4, 1.5, 6, 22  # Seconds. It then rests, for the battery's sake.
_LINE_SECONDS = 3
_BEHIND, _AHEAD = 0.4, 0.6


class Analysis(Static):
    BORDER_TITLE = "Best moves"
    moves: Sequence[Advice] = ()
    lines: dict[int, dict[int, Note]]  # The expected_line of each that is listed.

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
            ranking = Ranking(position, Limit(seconds), 0, searcher)
            found = await thought(partial(ranking.moves, FEW))
            listed = await thought(partial(worth_listing, found[:FEW], position))
            lines = {m.move: await expected_line(m, position, searcher) for m in listed}
            self.moves, self.lines = found if is_small else listed, lines
            self.update(Content("\n".join(_line(move, position) for move in listed)))
            yield
            if all(move.winner == "D" or move.moves_left for move in self.moves):
                break
        self.border_subtitle = ""


def note_on(move: Advice, position: Position) -> Note:
    if proof := wording.proof(move, position):
        shade = {1.0: "win", 0.5: "draw", 0.0: "loss"}[move.chance]
        return Note(wording.label(move, position), proof.split(" ", 1), shade)
    standing = (move.chance > _BEHIND) + (move.chance >= _AHEAD)
    shade = ("behind", "even", "ahead")[standing]
    figure = wording.percent(move.chance)
    return Note(figure.rstrip("%"), [figure], shade)


async def expected_line(
    move: Advice, position: Position, searcher: Searcher, turns: Sequence[Turn] = ()
) -> dict[int, Note]:
    """The moves of a proved win or loss, numbered from this one."""
    if move.moves_left in (None, 1):
        return {}
    ranking = Ranking(position, Limit(_LINE_SECONDS), 0, searcher)
    line = await thought(lambda: list(enumerate(ranking.line(move, turns), 1)))
    sides = other(position.to_move), position.to_move
    return {cell: Note(str(n), [str(n)], sides[n % 2]) for n, cell in line}


def _line(move: Advice, position: Position) -> str:
    return f"{wording.cell_name(move.move, position):4} {wording.worth(move, position)}"
