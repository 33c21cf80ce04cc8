"""The screen for choosing a grid and the players."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Button, Footer, Input, Label, Static

from naughts._match import HUMAN, PLAYERS
from naughts._match.openings import even_openings
from naughts._screen.palette import MARKS, palette_of
from naughts._terminal import wording
from naughts._terminal.parsing import GOMOKU, InvalidInputError, parse_size
from naughts.position import Position
from naughts.strategies import LADDER

_PRESETS = {
    "3×3": parse_size("3"),
    "6×6 k=4": parse_size("6 k=4"),
    "Gomoku": parse_size(GOMOKU),
}
_ABOUT = {
    HUMAN: "is a person",
    "random": "plays anywhere",
    "easy": "takes a win, or else plays anywhere",
    "medium": "takes a win, or else blocks one",
    "hard": "looks a few moves ahead",
    "computer": "plays at full strength",
    **{level: f"plays at level {level} of {len(LADDER)}" for level in LADDER},
}


class Choices(NamedTuple):
    grid: Position
    players: dict[str, str]
    opening: str  # "even" asks for one of even_openings, if there are any.


class Row(Widget, can_focus=True):
    """Options side by side. The chosen one has brackets, which need no colour."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", "Choose", key_display="←→", priority=True),
        Binding("right", "step(1)", show=False, priority=True),
    ]

    def __init__(
        self, options: Sequence[str], chosen: str, changed: Callable[[], object]
    ) -> None:
        super().__init__()
        self.options, self.chosen, self._changed = options, chosen, changed
        self.auto_links = False

    def render(self) -> Text:
        text, palette = Text(), palette_of(self)
        for index, option in enumerate(self.options):
            if option == "1":
                text.append("\n level ", palette.faint)
            click = Style.from_meta({"@click": f"pick({index})"})
            if option == self.chosen:
                style = palette.chosen if self.has_focus else palette.cursor
                text.append(f"[{option}]", style + click)
            else:
                text.append(f" {option} ", click)
            text.append(" ")
        return text

    def action_step(self, step: int) -> None:
        is_chosen = self.chosen in self.options
        index = self.options.index(self.chosen) + step if is_chosen else 0
        self.action_pick(index % len(self.options))

    def action_pick(self, index: int) -> None:
        self.chosen = self.options[index]
        self.refresh()
        self._changed()


class Choosing(Screen[None]):
    CSS = """
    Choosing {
        align: center middle;
        #form {
            width: 70; max-width: 100%; height: auto; max-height: 1fr;
            border: round $secondary; border-title-color: $foreground;
            padding: 1 1 0 1;
        }
        Horizontal { height: auto; margin-bottom: 1; border-left: blank; }
        Horizontal:focus-within { border-left: outer $primary; }
        Label { width: 11; padding-left: 1; }
        Row { width: 1fr; height: auto; }
        Input { width: 14; margin-left: 1; }
        Input > .input--cursor, Input > .input--selection, Button {
            text-style: bold reverse; color: $primary; background: $background;
        }
        #about { height: auto; min-height: 3; margin: 0 0 1 2; color: $faint; }
        Button { margin-left: 12; }
    }
    """
    AUTO_FOCUS = "Row"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "app.focus_previous", "Move", key_display="↑↓", priority=True),
        Binding("down", "app.focus_next", show=False, priority=True),
        Binding("enter", "begin", "Begin"),
        Binding("escape", "app.back", "Back"),
        Binding("o,O", "app.games", "Open a game"),
    ]

    def __init__(self, usual: Choices, chosen: Callable[[Choices], None]) -> None:
        super().__init__()
        self._chosen = chosen
        self._preset = Row(list(_PRESETS), "", self._use_preset)
        self._sides = {s: Row(PLAYERS, usual.players[s], self.check) for s in "XO"}
        self._opening = Row(["none", "even"], usual.opening, self.check)
        sides, k = _as_typed(usual.grid)
        self._size_box = Input(sides, max_length=20, compact=True)
        self._k_box = Input(k, max_length=2, restrict=r"\d*", compact=True)
        self._about = Static(id="about", markup=False)

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="form", can_focus=False) as form:
            form.border_title = "Noughts and crosses"
            yield Horizontal(Label("Game"), self._preset)
            yield Horizontal(Label("Grid"), self._size_box)
            yield Horizontal(Label("In a row"), self._k_box)
            for side, row in self._sides.items():
                order = " (first)" if side == "X" else ""
                name = Content.assemble((side, MARKS[side]), order)
                yield Horizontal(Label(name), row)
            yield Horizontal(Label("Opening"), self._opening, id="opening")
            yield self._about
            yield Horizontal(Button("Begin", action="screen.begin", compact=True))
        yield Footer(compact=True)

    def on_input_changed(self) -> None:
        self.check()

    def on_input_submitted(self) -> None:
        self.action_begin()

    def action_begin(self) -> None:
        if self.is_active and (choices := self.check()):
            self._chosen(choices)

    def _use_preset(self) -> None:
        typed = _as_typed(_PRESETS[self._preset.chosen])
        self._size_box.value, self._k_box.value = typed

    def check(self) -> Choices | None:
        """Say what has been chosen, or what is wrong with it."""
        try:
            grid = self._grid()
        except InvalidInputError as error:
            self._about.update(Content.styled(str(error), "bold $primary"))
            grid = None
        self._preset.chosen = next((n for n, g in _PRESETS.items() if g == grid), "")
        self._preset.refresh()
        if not grid:
            return None
        players = {side: row.chosen for side, row in self._sides.items()}
        lines = [f"{side} {_ABOUT[player]}." for side, player in players.items()]
        has_openings = self.query_one("#opening").visible = bool(even_openings(grid))
        is_even = has_openings and self._opening.chosen == "even"
        start = ", from four marks that are about even" * is_even
        self._about.update("\n".join([f"{wording.rules(grid, '×')}{start}.", *lines]))
        return Choices(grid, players, self._opening.chosen)

    def _grid(self) -> Position:
        if not self._k_box.value:
            raise InvalidInputError("Type how many in a row win.")
        return parse_size(self._size_box.value, int(self._k_box.value))


def _as_typed(grid: Position) -> tuple[str, str]:
    return f"{grid.rows}x{grid.cols}", str(grid.k)
