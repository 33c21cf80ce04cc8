"""The screen that lists the kept games. It reads only those in view."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import ClassVar

from rich.segment import Segment
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widgets import Footer, Static

from naughts._match.files import SaveFile
from naughts._match.kept import Kept
from naughts._screen.keys import key
from naughts._screen.palette import palette_of
from naughts._terminal import game_list


def _line(game: Kept) -> str:
    """There is no room for the folder of a user's own file."""
    return game_list.line(game._replace(name=Path(game.name).name))


class Lines(ScrollView, can_focus=False):
    def __init__(self, games: list[Kept], clicked: Callable[[], None]) -> None:
        super().__init__()
        self._games, self._clicked, self._line = games, clicked, cache(_line)
        self.virtual_size, self.index = Size(1, len(games)), 0

    def point_at(self, index: int) -> None:
        self.index = min(max(index, 0), len(self._games) - 1)
        line = Region(0, self.index, 1, 1)
        self.scroll_to_region(line, animate=False, immediate=True)
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        if (index := event.y + self.scroll_offset.y) < len(self._games):
            self.point_at(index)
            self._clicked()

    def render_line(self, y: int) -> Strip:
        index, text, style = y + self.scroll_offset.y, "", None
        if index < len(self._games):
            pointer = "›" if index == self.index else " "
            text = pointer + self._line(self._games[index])
            style = palette_of(self).chosen if index == self.index else None
        strip = Strip([Segment(text, style)]).adjust_cell_length(self.size.width, style)
        return strip.apply_style(self.rich_style)


class GameList(Screen[None]):
    CSS = """
    GameList {
        #title, #heads { height: 1; padding-left: 1; text-wrap: nowrap; }
        #title { background: $panel; text-style: bold; }
        #heads { color: $faint; }
        Lines { height: 1fr; overflow-x: hidden; scrollbar-size: 1 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        key("up", "step(-1)", "Choose", "Choose a game", "↑↓"),
        key("down", "step(1)"),
        key("pageup", "page(-1)", about="Go up a page"),
        key("pagedown", "page(1)", about="Go down a page"),
        key("home", "page(-1_000_000)", about="Go to the latest"),
        key("end", "page(1_000_000)", about="Go to the earliest"),
        key("enter", "open", "Open"),
        key("escape", "app.back", "Back"),
    ]

    def __init__(self, games: list[Kept], open_: Callable[[SaveFile], None]) -> None:
        super().__init__()
        self._open = open_
        self._games, self._lines = games, Lines(games, self.action_open)

    def compose(self) -> ComposeResult:
        yield Static(f"Kept games: {len(self._games):,}", id="title")
        yield Static(game_list.HEADS, id="heads")
        yield from (self._lines, Footer(compact=True))

    def action_step(self, step: int) -> None:
        self._lines.point_at(self._lines.index + step)

    def action_page(self, step: int) -> None:
        self.action_step(step * self._lines.size.height)

    def action_open(self) -> None:
        if self.is_active:
            self._open(SaveFile(self._games[self._lines.index].path))
