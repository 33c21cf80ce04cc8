"""The grid as a widget: a cursor for keys and mouse, and labels that never scroll."""

from collections.abc import Callable
from typing import ClassVar

from rich.segment import Segment
from textual import events
from textual.binding import BindingType
from textual.geometry import Offset, Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from naughts._screen.keys import key
from naughts._screen.palette import palette_of
from naughts._screen.picture import MARGIN, Note, Picture, largest_scale
from naughts.position import Position


class GridView(ScrollView, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("up", "step(-1, 0)", about="Move the cursor", shown="←↑↓→"),
        key("down", "step(1, 0)"),
        key("left", "step(0, -1)"),
        key("right", "step(0, 1)"),
        key("enter,space", "choose", about="Mark that cell; or click one, or type it"),
    ]

    def __init__(
        self,
        position: Position,
        choose: Callable[[int], None] | None = None,
        cursor_moved: Callable[[], None] = lambda: None,
    ) -> None:
        """It takes callbacks, since a later key could overtake a message.

        With no `choose`, it is only to be looked at.
        """
        super().__init__()
        self.can_focus = bool(choose)
        self._choose, self._cursor_moved = choose, cursor_moved
        centre = (position.rows - 1) // 2 * position.cols + (position.cols - 1) // 2
        self.picture = Picture(position, cursor=centre)

    def on_resize(self) -> None:
        self.picture.scale = largest_scale(self.picture.position, *self.size)
        self.virtual_size = self._extent + Size(MARGIN, 1)
        self.call_after_refresh(lambda: self.reveal(self.picture.cursor, centre=True))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._choose and (cell := self._cell_at(event.offset)) is not None:
            self._point_at(cell)

    def on_click(self, event: events.Click) -> None:
        cell = self._cell_at(event.offset)
        if self._choose and event.button == 1 and cell is not None:
            self.move_cursor(cell)
            self._choose(cell)

    def action_step(self, down: int, across: int) -> None:
        grid, (row, col) = self.picture.position, self.picture.cursor_place
        row = min(max(row + down, 0), grid.rows - 1)
        col = min(max(col + across, 0), grid.cols - 1)
        self.move_cursor(row * grid.cols + col)

    def action_choose(self) -> None:
        assert self._choose
        self.reveal(self.picture.cursor)
        self._choose(self.picture.cursor)

    def annotate(self, notes: dict[int, Note]) -> None:
        self.picture.notes = notes
        self.refresh()

    def move_cursor(self, cell: int) -> None:
        self._point_at(cell)
        self.reveal(cell)

    def reveal(self, cell: int, *, centre: bool = False) -> None:
        scale = self.picture.scale
        corner = scale.corner(*divmod(cell, self.picture.position.cols))
        width, height = scale.extent(1, 1)
        region = Region(*corner, MARGIN + width, 1 + height)
        self.scroll_to_region(region, animate=False, center=centre, immediate=True)

    def render_line(self, y: int) -> Strip:
        (left, top), (scroll_x, scroll_y) = self._origin, self.scroll_offset
        line, self.picture.palette = y - top - 1 + scroll_y, palette_of(self)
        if y == top:
            room = self.scrollable_content_region.width - MARGIN
            label = Segment(" " * MARGIN)
            segments = self.picture.heading(scroll_x, room)
        elif y > top and line < self._extent.height:
            label, segments = self.picture.row_number(line), self.picture.line(line)
        else:
            label, segments = Segment(""), []
        strip = Strip([Segment(" " * left), label, *Strip(segments).crop(scroll_x)])
        return strip.adjust_cell_length(self.size.width).apply_style(self.rich_style)

    @property
    def _extent(self) -> Size:
        grid = self.picture.position
        return Size(*self.picture.scale.extent(grid.rows, grid.cols))

    @property
    def _origin(self) -> Offset:
        """Where the labels begin, so that a grid with room to spare is centred."""
        width, height = self.scrollable_content_region.size - self.virtual_size
        return Offset(width // 2, height // 2).clamped

    def _cell_at(self, point: Offset) -> int | None:
        x, y = point - self._origin - (MARGIN, 1)
        grid, (scroll_x, scroll_y) = self.picture.position, self.scroll_offset
        place = self.picture.scale.place(x + scroll_x, y + scroll_y)
        if min(x, y) < 0 or not place or place[0] >= grid.rows or place[1] >= grid.cols:
            return None
        return place[0] * grid.cols + place[1]

    def _point_at(self, cell: int) -> None:
        if cell != self.picture.cursor:
            self.picture.cursor = cell
            self.refresh()
            self._cursor_moved()
