"""The screen that steps through a game, and shows where it went wrong."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from naughts._match import HUMAN, Match
from naughts._screen.analysis import expected_line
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
        key("left,up", "step(-1)", "Step", "Go through the moves", "←→"),
        key("right,down", "step(1)"),
        key("home", "step(-9999)", about="Go to the start"),
        key("end", "step(9999)", about="Go to the end"),
        key("v", "next_mistake", "Next mistake"),
        key("enter", "try_again", "Try again", "Try again from here, as a new game"),
        key("escape", "app.back", "Back"),
    ]

    def __init__(self, played: Match, try_again: Callable[[Match], None]) -> None:
        match, self._chart = replace(played, on_change=lambda: None), Chart(self.go_to)
        match.go_to(len(match.history))
        super().__init__(match, GridView(match.position), self._chart)
        self._turns: list[Turn] = []
        self._try_again, self._judged = try_again, 0

    def on_mount(self) -> None:
        self.show()
        self.start(self._judge)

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
        match = replace(self.match, players=dict(self.match.players), resigned=None)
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
            self.workers.cancel_node(self)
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
        self.start(partial(self._number, turn))

    async def _number(self, turn: Turn) -> None:
        """The win that was missed, or else what the move leads to."""
        is_missed = turn.is_fault and turn.best.chance == 1
        move = turn.best if is_missed else turn.played
        line = await expected_line(move, turn.position, self.searcher, self._turns)
        self.grid.annotate(line | self.grid.picture.notes)

    def _say_progress(self) -> None:
        count = len(self.match.history)
        self.say("", f"Reviewing: {self._judged} of {count} moves…", "")

    async def _judge(self) -> None:
        match, limit = self.match, Limit(reviewing.SECONDS_A_MOVE)
        cells = [cell for cell, _ in match.history]
        count = partial(setattr, self, "_judged")
        ticker = self.set_interval(reviewing.SECONDS_A_MOVE, self._say_progress)
        judge = partial(judged, match.start, cells, limit, count, self.searcher)
        turns = await thought(judge)
        ticker.stop()
        self._turns = self._chart.turns = self.moves.turns = turns
        if not match.undone:  # Or else the user has begun to look.
            people = [side for side in "XO" if match.players[side] == HUMAN]
            own = [i for i, t in enumerate(turns) if [t.position.to_move] == people]
            point = turning_point(turns)
            worst = max(own, key=lambda i: (turns[i].loss, i == point), default=point)
            if worst is None:
                self.action_next_mistake()
            else:
                match.go_to(worst + 1)
        self.show()
