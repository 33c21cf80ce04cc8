"""The list of moves. It draws only the lines in view, since there may be 4,096."""

from collections.abc import Callable, Sequence

from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from naughts._match import Match
from naughts._screen.palette import palette_of
from naughts._terminal import wording
from naughts.opponent import Turn

_SIGNS = {"mistake": "?", "blunder": "??"}  # As in chess.
_AROUND = 2  # Lines to keep in view on each side of the latest move.


class Moves(ScrollView, can_focus=False):
    BORDER_TITLE = "Moves"

    def __init__(self, go_to: Callable[[int], None]) -> None:
        super().__init__()
        self._go_to = go_to
        self._entries: list[str] = []
        self._standing = 0  # The rest are undone.
        self.turns: Sequence[Turn] = ()  # In a review.

    def show(self, match: Match) -> None:
        self._entries, self._standing = wording.history(match), len(match.moves)
        self.virtual_size = Size(1, len(self._entries))
        self.refresh()
        self.call_after_refresh(self.on_resize)

    def on_resize(self) -> None:
        latest = Region(0, max(self._standing - 1 - _AROUND, 0), 1, 2 * _AROUND + 1)
        self.scroll_to_region(latest, animate=False, immediate=True)

    def on_click(self, event: events.Click) -> None:
        if event.button == 1 and (point := event.get_content_offset(self)) is not None:
            self._go_to(point.y + self.scroll_offset.y + 1)

    def render_line(self, y: int) -> Strip:
        turn, segments, palette = y + self.scroll_offset.y, [], palette_of(self)
        if turn < len(self._entries):
            number, mark, name = self._entries[turn].split()
            dim = palette.rule if turn >= self._standing and not self.turns else None
            sign = _SIGNS.get(self.turns[turn].verdict, "") if self.turns else ""
            segments = [
                Segment("›" if turn == self._standing - 1 else " ", palette.cursor),
                Segment(f"{number:>5} ", dim or palette.faint),
                Segment(mark, dim or palette.marks[mark]),
                Segment(f" {name} ", dim),
                Segment(sign, palette.cursor),
            ]
        strip = Strip(segments).adjust_cell_length(self.size.width)
        return strip.apply_style(self.rich_style)
