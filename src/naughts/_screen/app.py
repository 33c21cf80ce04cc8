"""From one screen to the next, and from one match to the next."""

import asyncio
import os
import signal
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType

from naughts._checks import printable
from naughts._match import Match
from naughts._match.plan import Plan
from naughts._screen.choosing import Choices, Choosing
from naughts._screen.palette import THEME
from naughts._screen.playing import Playing
from naughts._screen.score import Score
from naughts._terminal.parsing import parse_size
from naughts._terminal.resuming import resume_command, show_resume_command
from naughts.position import Position


class FullScreen(App[None]):
    ENABLE_COMMAND_PALETTE = ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", f"stop({signal.SIGINT.value})", show=False, priority=True)
    ]

    def __init__(self, plan: Plan) -> None:
        # Textual would take an empty NO_COLOR as set, and would answer it with greys.
        if not (is_plain := bool(os.environ.get("NO_COLOR"))):
            os.environ.pop("NO_COLOR", None)
        super().__init__(ansi_color=is_plain)
        self.register_theme(THEME)
        self.theme = THEME.name
        self.playing: Playing | None = None
        self._plan = plan
        self._resume_commands: list[str] = []
        plan.saver.warn = lambda message: self.notify(
            printable(message), severity="warning", timeout=10, markup=False
        )

    def play(self) -> int:
        """Run to the end, say how to resume what is unfinished, and give a status."""
        try:
            self.run()
        finally:
            self._plan.saver.warn = lambda _: None
            self._leave_match()
            for command in self._resume_commands:
                show_resume_command(command)
        return self.return_code or 0

    def on_mount(self) -> None:
        if not self.is_headless:  # So that these too put the terminal back.
            later = asyncio.get_running_loop().call_soon_threadsafe
            for number in (signal.SIGINT, signal.SIGTERM):
                signal.signal(number, lambda n, _: later(self.action_stop, n))
        plan = self._plan
        if match := plan.first or (plan.size and plan.new_match(plan.size)):
            self._begin(match, Score.between(match.players))
        else:
            self.action_choose()

    def action_stop(self, signal_number: int) -> None:
        self.exit(return_code=128 + signal_number)

    def action_choose(self) -> None:
        usual = Choices(parse_size("", self._plan.k), self._plan.players)
        if self.playing:
            usual = Choices(self.playing.match.position, self.playing.match.players)
        self.push_screen(Choosing(usual), self._chosen)

    def _chosen(self, choices: Choices | None) -> None:
        if choices:
            score = Score.between(choices.players)
            if self.playing and self.playing.match.players == choices.players:
                score = self.playing.score
            self._begin(self._plan.new_match(choices.grid, choices.players), score)
        elif not self.playing:
            self.exit()

    def _rematch(self) -> None:
        assert self.playing
        grid, players = self.playing.match.position, self.playing.match.players
        empty = Position.empty(grid.rows, grid.cols, k=grid.k)
        match = self._plan.new_match(empty, {"X": players["O"], "O": players["X"]})
        self._begin(match, self.playing.score.swapped())

    def _begin(self, match: Match, score: Score) -> None:
        show = self.switch_screen if self.playing else self.push_screen
        if self.playing:
            self.playing.match.stop_looking_back()
        self._leave_match()
        self._plan.saver.follow(match)
        self.playing = Playing(match, score, self._rematch)
        show(self.playing)

    def _leave_match(self) -> None:
        if not self.playing:
            return
        self.workers.cancel_node(self.playing)
        match = self.playing.match
        if not match.is_over and (match.history or match.position.marks.strip("-")):
            saved = self._plan.saver.save()
            self._resume_commands.append(resume_command(match, saved, "--full-screen"))
