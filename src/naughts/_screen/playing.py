"""The screen on which one match is played."""

from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import Screen
from textual.widgets import Footer, Static
from textual.worker import WorkType

from naughts._chances import SOLVER_SECONDS, winning_chances
from naughts._match import HUMAN, Match
from naughts._screen import palette
from naughts._screen.analysis import Analysis
from naughts._screen.apart import apart
from naughts._screen.grid import Grid
from naughts._screen.moves import Moves
from naughts._screen.score import Score
from naughts._terminal import wording
from naughts.position import winning_cells
from naughts.solver import analyse


class Playing(Screen[None]):
    CSS = """
    Playing {
        Grid { width: 1fr; height: 1fr; scrollbar-size: 1 1; }
        #side { width: 20; }
        #side > * { border: round $secondary; border-title-color: $foreground; }
        #score { height: 5; padding: 0 1; }
        Moves { height: 1fr; overflow-x: hidden; scrollbar-size: 1 1; }
        #title, #turn, #note { height: 1; padding: 0 1; }
        #title { background: $panel; }
        #note { color: $text-muted; }
        &.narrow #note, &.tiny #note { height: 2; }
        &.tiny #side { display: none; }
    }
    """
    HORIZONTAL_BREAKPOINTS = [(0, "tiny"), (60, "narrow"), (80, "wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("u,U", "undo", "Undo"),
        Binding("r,R", "redo", "Redo"),
        Binding("h,H", "hint", "Hint"),
        Binding("a,A", "analysis", "Analysis"),
        Binding("s,S", "rematch", "Rematch"),
        Binding("n,N", "app.choose", "New game"),
        Binding("q,Q", "app.quit", "Quit"),
    ]

    def __init__(self, match: Match, score: Score, rematch: Callable[[], None]) -> None:
        """The score is that of the games before this one."""
        super().__init__()
        self.match, self._score, self._rematch = match, score, rematch
        self._grid = Grid(match.position, self._choose, self._describe_cell)
        self._tally, self._moves = Static(id="score"), Moves()
        self._turn, self._note = Static(id="turn"), Static(id="note", markup=False)
        self._is_thinking = self._shows_analysis = False

    @property
    def score(self) -> Score:
        return self._score.with_result(self.match.result)

    def compose(self) -> ComposeResult:
        rules = wording.rules(self.match.position, "×")
        title = Text.assemble(("Noughts and crosses", "bold"), "   ", rules)
        yield Static(title, id="title")
        self._tally.border_title, self._moves.border_title = "Score", "Moves"
        yield Horizontal(self._grid, Vertical(self._tally, self._moves, id="side"))
        yield from (self._turn, self._note, Footer())

    def on_mount(self) -> None:
        if self.match.last_move is not None:
            self._grid.picture.cursor = self.match.last_move
        self._go_on()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.is_mounted  # Keys can come before the screen is ready.

    def _choose(self, cell: int) -> None:
        match = self.match
        if match.is_over or self._is_thinking:
            return
        if match.player_to_move != HUMAN:
            self._go_on(even_if_undone=True)
        elif match.position.marks[cell] != "-":
            self._note.update(wording.taken(cell, match.position, wording.short_name))
        else:
            match.play(cell, match.position.to_move)
            self._go_on()

    def _describe_cell(self) -> None:
        if analysis := self._grid.picture.analysis:
            self._note.update(analysis.in_words(self._grid.picture.cursor))

    def action_undo(self) -> None:
        self._retrace("undo", self.match.undo, -1)

    def action_redo(self) -> None:
        self._retrace("redo", self.match.redo, 1)

    def action_hint(self) -> None:
        if not (self.match.is_over or self._is_thinking):
            self._start(self._hint)

    def action_analysis(self) -> None:
        self._shows_analysis = not self._shows_analysis
        if not self._shows_analysis:
            self.workers.cancel_group(self, self._analyse.__name__)
            self._lay_over(None)
            self._say_where_we_are()
        elif self.match.is_over or self._is_thinking:
            self._note.update("The analysis will show when there is a move to choose.")
        else:
            self._start(self._analyse)

    def action_rematch(self) -> None:
        if self.match.result == "-":
            self._note.update("A rematch comes after the end. For a new game, press n.")
        else:
            self._rematch()

    def _retrace(self, name: str, by_turn: Callable[[], bool], step: int) -> None:
        """A game that has ended, or that no person plays, goes a move at a time."""
        match = self.match
        is_stepping = match.result != "-" or HUMAN not in match.players.values()
        if match.go_to(len(match.moves) + step) if is_stepping else by_turn():
            self._go_on()
        else:
            self._note.update(wording.nothing_to(name))

    def _go_on(self, *, even_if_undone: bool = False) -> None:
        """Drop all thought about another position; then show this one, and think."""
        self.workers.cancel_node(self)
        match, picture = self.match, self._grid.picture
        is_machine = not match.is_over and match.player_to_move != HUMAN
        # A machine's move would wipe out what can be redone.
        self._is_thinking = is_machine and (even_if_undone or not match.undone)
        picture.position, picture.last_move = match.position, match.last_move
        picture.winning = winning_cells(match.position)
        picture.hint = picture.analysis = None
        if match.last_move is not None:
            self._grid.reveal(match.last_move)
        self._grid.refresh()
        self._moves.show(match)
        self._tally.update(self.score.as_text())
        self._say_where_we_are()
        if self._is_thinking:
            self._start(self._move)
        elif self._shows_analysis and not match.is_over:
            self._start(self._analyse)

    def _say_where_we_are(self) -> None:
        match, side = self.match, self.match.position.to_move
        machine = f"{side} ({wording.player(match.player_to_move)})"
        if match.is_over:
            side, turn = match.result, wording.ending(match.result)
            note = "Press s for a rematch with sides swapped, or u to step back."
        elif self._is_thinking:
            turn, note = f"{machine} is thinking…", ""
        elif match.player_to_move == HUMAN:
            turn = f"Player {side}, your move"
            note = "Click a cell, or use the arrow keys and Enter."
        else:
            turn = f"{machine} is waiting"
            note = "Click or press Enter to let it play on from here."
        if match.undone and not self._is_thinking:
            note += " Press r to redo."
        self._turn.update(Text(turn, palette.MARKS.get(side, "bold")))
        self._note.update(note)

    def _start(self, job: Callable[[], Coroutine[Any, Any, None]]) -> None:
        async def guarded() -> None:
            try:
                await job()
            except OSError as error:
                self._is_thinking = False
                self._say_where_we_are()
                self.notify(f"The computer failed: {error.strerror}.", markup=False)

        work: WorkType[None] = guarded
        self.run_worker(work, group=job.__name__, exclusive=True)

    async def _move(self) -> None:
        match, position = self.match, self.match.position
        move = partial(match.engine.offshoot().move, match.player_to_move, position)
        match.play(await apart(move), position.to_move)
        self._go_on()

    async def _hint(self) -> None:
        position = self.match.position
        self._note.update("Looking for a good move…")
        best = await apart(partial(self.match.engine.offshoot().hint, position))
        self._grid.picture.hint = best.move
        self._grid.move_cursor(best.move)
        self._grid.refresh()
        self._note.update(wording.hint(best, position))

    async def _analyse(self) -> None:
        position = self.match.position
        self._note.update("Analysing…")
        chances = await apart(partial(winning_chances, position))
        self._lay_over(Analysis(position, chances, {}))
        outcomes = await apart(partial(analyse, position, timeout=SOLVER_SECONDS))
        self._lay_over(Analysis(position, chances, outcomes))

    def _lay_over(self, analysis: Analysis | None) -> None:
        self._grid.picture.analysis = analysis
        self._grid.refresh()
        self._describe_cell()
