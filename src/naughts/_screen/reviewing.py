"""The screen that steps through a game, and shows where it went wrong."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.binding import BindingType
from textual.worker import WorkType

from naughts._match import HUMAN, Match
from naughts._screen.chart import Chart
from naughts._screen.grid import GridView
from naughts._screen.keys import key
from naughts._screen.layout import MatchScreen
from naughts._screen.picture import Note, least_width
from naughts._screen.thinking import thought
from naughts._shared.limit import Limit
from naughts._terminal import reviewing, wording
from naughts.opponent import Turn, judged, turning_point

_NARROWEST_SIDE, _SIDE_SHARE = 20, 0.36


class Reviewing(MatchScreen):
    """It has a copy of the match, so the game that was played never changes."""

    CSS = "Chart { height: 40%; max-height: 14; }"
    HEADING = "Review"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("left,up", "step(-1)", "Step", "←→"),
        key("right,down", "step(1)"),
        key("home", "step(-9999)"),
        key("end", "step(9999)"),
        key("v", "next_mistake", "Next mistake"),
        key("enter", "try_again", "Try again from here", "enter"),
        key("escape", "app.back", "Back"),
        key("t", "app.theme", "Theme"),
        key("q", "app.quit", "Quit"),
    ]

    def __init__(self, played: Match, try_again: Callable[[Match], None]) -> None:
        match, self._chart = replace(played, on_change=lambda: None), Chart(self.go_to)
        match.go_to(len(match.history))
        super().__init__(match, GridView(match.position), self._chart)
        self._turns: list[Turn] = []
        self._try_again, self._judged = try_again, 0

    def on_mount(self) -> None:
        self.show()
        job: WorkType[None] = self._judge
        self.run_worker(job)

    def on_resize(self) -> None:
        spare = self.size.width - least_width(self.match.position)
        width = min(spare, int(_SIDE_SHARE * self.size.width))
        self.query_one("#side").styles.width = max(width, _NARROWEST_SIDE)

    def action_step(self, step: int) -> None:
        match = self.match
        self.go_to(min(max(len(match.moves) + step, 0), len(match.history)))

    def action_next_mistake(self) -> None:
        turning, here = turning_point(self._turns), len(self.match.moves)
        faults = [i for i, t in enumerate(self._turns) if t.is_fault or i == turning]
        if faults:
            self.go_to(1 + next((i for i in faults if i >= here), faults[0]))
        elif self._turns:
            self.note.update("No move was a mistake.")

    def action_try_again(self) -> None:
        """From before the move shown; or after it, to answer one of the computer's."""
        match = replace(self.match, players=dict(self.match.players))
        is_persons_turn = match.player_to_move == HUMAN and not match.is_over
        is_answer = is_persons_turn and set(match.players.values()) != {HUMAN}
        if not (is_answer or match.undo()):
            match.go_to(len(match.moves) - 1)
        match.undone = []
        self._try_again(match)

    def show(self) -> None:
        super().show()
        standing = self._chart.standing = len(self.match.moves)
        self._chart.refresh()
        if self.match.last_move is not None:
            self.grid.move_cursor(self.match.last_move)
        if not self._turns:
            self._say_progress()
        elif standing:
            self._remark_on(standing - 1)
        else:
            self.say("", "The start", "")

    def _remark_on(self, index: int) -> None:
        turn, is_turning = self._turns[index], index == turning_point(self._turns)
        note = "This was the turning point. " * is_turning
        if turn.is_fault or is_turning:
            lines = ["better", wording.worth(turn.best, turn.position)]
            self.grid.picture.notes = {turn.best.move: Note("!", lines, "win")}
            self.grid.reveal(turn.best.move)
            note += reviewing.better(turn)
        self.say(turn.position.to_move, reviewing.verdict(turn), note)

    def _say_progress(self) -> None:
        self.say(
            "", f"Reviewing: {self._judged} of {len(self.match.history)} moves…", ""
        )

    async def _judge(self) -> None:
        match, limit = self.match, Limit(reviewing.SECONDS_A_MOVE)
        cells = [cell for cell, _ in match.history]
        count = partial(setattr, self, "_judged")
        ticker = self.set_interval(reviewing.SECONDS_A_MOVE, self._say_progress)
        turns = await thought(partial(judged, match.start, cells, limit, count))
        ticker.stop()
        self._turns = self._chart.turns = self.moves.turns = turns
        if not match.undone:  # Or else the user has begun to look.
            if (turning := turning_point(turns)) is None:
                self.action_next_mistake()
            else:
                match.go_to(turning + 1)
        self.show()
