"""The chances through a game: X's share of each column from below, and O's above."""

from collections.abc import Callable, Sequence

from textual import events
from textual.content import Content
from textual.widget import Widget

from naughts._terminal.reviewing import bars
from naughts.opponent import Turn


class Chart(Widget):
    BORDER_TITLE = "X's chance"

    def __init__(self, go_to: Callable[[int], None]) -> None:
        super().__init__()
        self._go_to = go_to
        self.turns: Sequence[Turn] = ()
        self.standing = 0

    def render(self) -> Content:
        width, height = self.size
        if not (self.turns and width):
            return Content()
        rows = bars([self.turns[self._turn_at(x)] for x in range(width)], height - 1)
        signs = [" "] * width
        for index, turn in enumerate(self.turns):
            if turn.is_fault:
                signs[self._column_of(index)] = "?"
        if self.standing:
            signs[self._column_of(self.standing - 1)] = "▲"
        lines = [Content.styled(row, "$x on $o 25%") for row in rows]
        return Content("\n").join([*lines, Content.styled("".join(signs), "$primary")])

    def on_click(self, event: events.Click) -> None:
        if self.turns and (point := event.get_content_offset(self)) is not None:
            self._go_to(self._turn_at(point.x) + 1)

    def _turn_at(self, x: int) -> int:
        """In a long game a column is the last of several moves."""
        return ((x + 1) * len(self.turns) - 1) // self.size.width

    def _column_of(self, turn: int) -> int:
        return (2 * turn + 1) * self.size.width // (2 * len(self.turns))
