"""The list of moves. It draws only the lines in view, since there may be 4,096."""

from rich.segment import Segment
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from naughts._match import Match
from naughts._screen import palette
from naughts._terminal import wording


class Moves(ScrollView, can_focus=False):
    def __init__(self) -> None:
        super().__init__()
        self._entries: list[str] = []
        self._standing = 0  # The rest are undone.

    def show(self, match: Match) -> None:
        self._entries, self._standing = wording.history(match), len(match.moves)
        self.virtual_size = Size(1, len(self._entries))
        self.refresh()
        self.call_after_refresh(self.on_resize)

    def on_resize(self) -> None:
        latest = Region(0, max(self._standing - 1, 0), 1, 1)
        self.scroll_to_region(latest, animate=False, center=True, immediate=True)

    def render_line(self, y: int) -> Strip:
        turn, segments = y + self.scroll_offset.y, []
        if turn < len(self._entries):
            number, mark, name = self._entries[turn].split()
            is_undone = turn >= self._standing
            segments = [
                Segment("›" if turn == self._standing - 1 else " ", palette.CURSOR),
                Segment(f"{number:>5} ", palette.RULE if is_undone else palette.FAINT),
                Segment(mark, palette.RULE if is_undone else palette.MARKS[mark]),
                Segment(f" {name}", palette.RULE if is_undone else palette.PLAIN),
            ]
        strip = Strip(segments).adjust_cell_length(self.size.width)
        return strip.apply_style(self.rich_style)
