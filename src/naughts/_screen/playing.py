"""The screen on which one match is played."""

from functools import partial
from typing import ClassVar

from textual.binding import BindingType
from textual.widgets import Static

from naughts._match import HUMAN, Match
from naughts._screen.analysis import Analysis, expected_line, note_on
from naughts._screen.grid import GridView
from naughts._screen.keys import key
from naughts._screen.layout import MatchScreen
from naughts._screen.picture import Note
from naughts._screen.score import Score
from naughts._screen.square import Square
from naughts._screen.thinking import thought
from naughts._terminal import wording
from naughts.opponent import Advice
from naughts.position import other


class Playing(MatchScreen):
    CSS = """
    #score { height: 5; padding: 0 1; }
    Analysis {
        display: none; height: 7; padding-left: 1; text-wrap: nowrap;
        border-subtitle-color: $faint;
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        key("u", "retrace('undo')", "Undo", "Take back a move, or a resignation"),
        key("r", "retrace('redo')", about="Redo what was taken back"),
        key("h", "hint", "Hint", "Suggest a move, and number the moves of any proof"),
        key("a", "analysis", "Analysis", "Show or hide the best few moves"),
        key("v", "app.review", "Review", "Review the game, and find its mistakes"),
        key("y", "resign", "Resign", "Yield the game to the other side"),
        key("s", "app.rematch", "Rematch", "Play again, with sides swapped"),
        key("n", "app.choose", "New", "Choose a new game"),
        key("o", "app.games", "Open", "Open a kept game"),
    ]

    def __init__(self, match: Match, score: Score) -> None:
        """The score is that of the games before this one."""
        self._score, self._tally, self._analysis = score, Static(id="score"), Analysis()
        self._tally.border_title = "Score"
        grid = GridView(match.position, self._choose, self._describe_cell)
        super().__init__(match, grid, self._tally, self._analysis)
        self.square = Square(grid, self.note.update)
        self.turn_line.append(self.square)
        self._is_thinking = False
        if match.last_move is not None:
            grid.picture.cursor = match.last_move

    @property
    def score(self) -> Score:
        return self._score.with_result(self.match.result)

    def on_mount(self) -> None:
        self.show()

    def _choose(self, cell: int) -> None:
        match = self.match
        self.square.set("")
        if self._is_busy():
            return
        if match.player_to_move != HUMAN:
            self.show(even_if_undone=True)
        elif match.position.marks[cell] != "-":
            self.note.update(wording.taken(cell, match.position))
        else:
            match.play(cell, match.position.to_move)
            self.show()

    def _is_busy(self) -> bool:
        """Whether there is no move to choose. If so, it says why."""
        if self.match.is_over:
            self.note.update("The game is over. Press v to review, or n for a new one.")
        elif self._is_thinking:
            self.note.update("It is not your turn yet: the computer is still thinking.")
        return self.match.is_over or self._is_thinking

    def _describe_cell(self) -> None:
        position, cell = self.match.position, self.grid.picture.cursor
        if moves := self._analysis.moves:
            notes = {move.move: note_on(move, position) for move in moves}
            self.grid.annotate(self._analysis.lines.get(cell) or notes)
            move = next((move for move in moves if move.move == cell), moves[0])
            name = wording.cell_name(move.move, position)
            best = ", the best move," * (move is moves[0])
            self.note.update(f"{name}{best} {wording.prospect(move, position)}.")

    def action_hint(self) -> None:
        if self._analysis.moves:
            self._point_out(self._analysis.moves[0])
        elif not self._is_busy():
            self.start(self._hint)

    def action_analysis(self) -> None:
        self._analysis.display = not self._analysis.display
        if not (self.match.is_over or self._is_thinking):
            self.show()
        elif self._analysis.display:
            self.note.update("The analysis will show when there is a move to choose.")

    def action_resign(self) -> None:
        """For the person to move, or who is waiting for the computer."""
        match, side = self.match, self.match.position.to_move
        people = [s for s in (side, other(side)) if match.players[s] == HUMAN]
        if people and not match.is_over:
            match.resign(people[0])
            self.show()
        else:
            self.note.update("Only a person can resign, and only during a game.")

    def action_retrace(self, name: str) -> None:
        """A game that has ended, or that no person plays, goes a move at a time."""
        match, step = self.match, -1 if name == "undo" else 1
        is_stepping = match.result != "-" or HUMAN not in match.players.values()
        is_stepping &= not (match.resigned and match.is_over)
        by_turn = match.undo if step < 0 else match.redo
        if match.go_to(len(match.moves) + step) if is_stepping else by_turn():
            self.show()
        else:
            self.note.update(wording.nothing_to(name))

    def show(self, *, even_if_undone: bool = False) -> None:
        """Drop all thought about another position; then show this one, and think."""
        self.workers.cancel_node(self)
        match = self.match
        is_machine = not match.is_over and match.player_to_move != HUMAN
        # A machine's move would wipe out what can be redone.
        self._is_thinking = is_machine and (even_if_undone or not match.undone)
        super().show()
        self._analysis.clear()
        self._tally.update(self.score.as_text())
        self._say_where_we_are()
        if self._is_thinking:
            self.start(self._move)
        elif self._analysis.display and not match.is_over:
            self.start(self._analyse)

    def _say_where_we_are(self) -> None:
        match, side = self.match, self.match.position.to_move
        machine = f"{side} ({wording.player(match.player_to_move)})"
        if match.is_over:
            side, turn = match.result, wording.ending(match)
            note = "Press v to review the game, or s for a rematch with sides swapped."
        elif self._is_thinking:
            turn, note = f"{machine} is thinking…", ""
        elif match.player_to_move == HUMAN:
            name = wording.cell_name(match.position.cols + 2, match.position)
            turn = f"Player {side}, your move"
            note = f"Click a cell; or use the arrows, or type {name}, and Enter."
        else:
            turn = f"{machine} is waiting"
            note = "Click or press Enter to let it play on from here."
        if match.undone and not self._is_thinking:
            note += " Press r to redo."
        self.say(side, turn, note)

    async def _move(self) -> None:
        match, position = self.match, self.match.position
        chooser = match.chooser.offshoot(self.searcher)
        cell = await thought(partial(chooser.move, match.player_to_move, position))
        match.play(cell, position.to_move)
        self.show()

    async def _hint(self) -> None:
        self.note.update("Looking for a good move…")
        chooser = self.match.chooser.offshoot(self.searcher)
        best = await thought(partial(chooser.hint, self.match.position))
        self.grid.annotate({best.move: Note("?", ["?"])})
        self._point_out(best)
        if line := await expected_line(best, self.match.position, self.searcher):
            self.grid.annotate(line)
        if self._analysis.display:
            await self._analyse()

    def _point_out(self, best: Advice) -> None:
        self.grid.move_cursor(best.move)
        self.note.update(wording.hint(best, self.match.position))

    async def _analyse(self) -> None:
        async for _ in self._analysis.deepen(self.match.position, self.searcher):
            self._describe_cell()
