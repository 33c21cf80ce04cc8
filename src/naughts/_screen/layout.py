"""What playing and reviewing share: a grid, panels beside it, and words below."""

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Footer, Static
from textual.worker import WorkType

from naughts._match import Match
from naughts._screen import palette
from naughts._screen.grid import GridView
from naughts._screen.moves import Moves
from naughts._shared.limit import UNLIMITED
from naughts._terminal import wording
from naughts.opponent import searcher_for
from naughts.position import winning_cells


class MatchScreen(Screen[None]):
    DEFAULT_CSS = """
    MatchScreen {
        GridView { width: 1fr; height: 1fr; scrollbar-size: 1 1; }
        #side { width: 20; }
        #side > * { border: round $secondary; border-title-color: $foreground; }
        Moves { height: 1fr; overflow-x: hidden; scrollbar-size: 1 1; }
        #title, #turn, #note { height: 1; padding: 0 1; }
        #line { height: 1; }
        #turn { width: auto; }
        #title { background: $panel; }
        #note { color: $faint; }
        &.narrow #note, &.tiny #note { height: 2; }
        &.tiny #side { display: none; }
    }
    """
    HORIZONTAL_BREAKPOINTS = [(0, "tiny"), (60, "narrow"), (80, "wide")]  # noqa: RUF012
    HEADING = "Noughts and crosses"

    def __init__(self, match: Match, grid: GridView, *panels: Widget) -> None:
        super().__init__()
        self.match, self.grid, self.moves = match, grid, Moves(self.go_to)
        self._panels, self.searcher = panels, searcher_for(UNLIMITED)
        self._turn, self.note = Static(id="turn"), Static(id="note", markup=False)
        self.turn_line: list[Widget] = [self._turn]

    def compose(self) -> ComposeResult:
        rules = wording.rules(self.match.position, "×")
        yield Static(Content.assemble((self.HEADING, "bold"), "   ", rules), id="title")
        yield Horizontal(self.grid, Vertical(*self._panels, self.moves, id="side"))
        yield Horizontal(*self.turn_line, id="line")
        yield self.note
        yield Footer(compact=True)

    def go_to(self, turn: int) -> None:
        if self.match.go_to(turn):
            self.show()

    def show(self) -> None:
        match, picture = self.match, self.grid.picture
        picture.position, picture.last_move = match.position, match.last_move
        picture.winning = winning_cells(match.position)
        if match.last_move is not None:
            self.grid.reveal(match.last_move)
        self.grid.annotate({})
        self.moves.show(match)

    def start(self, job: WorkType[None]) -> None:
        if self.is_active:
            self.run_worker(job, exclusive=True)

    def say(self, side: str, turn: str, note: str) -> None:
        self._turn.update(Content.styled(turn, palette.MARKS.get(side, "bold")))
        self.note.update(note)
