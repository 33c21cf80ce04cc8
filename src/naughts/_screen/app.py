"""From one screen to the next, and from one match to the next."""

import asyncio
import os
import signal
from collections.abc import Awaitable
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import BindingType
from textual.screen import Screen

from naughts._match import Match
from naughts._match.files import SaveFile
from naughts._match.kept import kept_games
from naughts._match.openings import even_openings
from naughts._match.plan import Plan
from naughts._quoting import printable
from naughts._screen import settings
from naughts._screen.choosing import Choices, Choosing
from naughts._screen.games import GameList
from naughts._screen.keys import KeyList, in_latin, key
from naughts._screen.palette import PALETTES
from naughts._screen.playing import Playing
from naughts._screen.reviewing import Reviewing
from naughts._screen.score import Score
from naughts._terminal.game_list import NO_GAMES
from naughts._terminal.move_lists import parse_match
from naughts._terminal.parsing import GOMOKU, InvalidInputError, parse_size
from naughts._terminal.resuming import resume_command, show_resume_command
from naughts.position import Position, emptied


class FullScreen(App[None]):
    ENABLE_COMMAND_PALETTE = ALLOW_SELECT = False
    CSS = "Footer { padding-left: 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("ctrl+c", f"stop({signal.SIGINT.value})"),
        key("t", "app.theme", about="Change between the dark and light themes"),
        key("q", "app.quit", "Quit"),
        key("question_mark,f1", "keys", "Keys", "Show these keys, as F1 does", "?"),
    ]

    def __init__(self, plan: Plan) -> None:
        # Textual would take an empty NO_COLOR as set, and would answer it with greys.
        if not (is_plain := bool(os.environ.get("NO_COLOR"))):
            os.environ.pop("NO_COLOR", None)
        super().__init__(ansi_color=is_plain)
        for palette in PALETTES.values():
            self.register_theme(palette.theme)
        self.theme = settings.recalled()["theme"]
        self.playing: Playing | None = None
        self._plan = plan
        self._mounting: Awaitable[None] | None = None
        self._resume_commands: dict[object, tuple[str, ...]] = {}  # By file, if any.
        plan.saver.warn = self._tell

    def play(self) -> int:
        """Run to the end, say how to resume what is unfinished, and give a status."""
        try:
            self.run()
        finally:
            self._plan.saver.warn = lambda _: None
            self._leave_match()
            for command in self._resume_commands.values():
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
        if plan.notice:
            self._tell(plan.notice)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and self._mounting:
            mounting, self._mounting = self._mounting, None
            await mounting  # Keys can come before a screen is ready.
        if isinstance(event, events.Paste) and not self.screen.query("Input:focus"):
            self._paste(event.text)
            return
        if isinstance(event, events.Key) and not event.is_forwarded:
            event, screen = in_latin(event), self.screen
            if event.key != "ctrl+c" and screen.query(KeyList):
                await screen.query(KeyList).remove()
                return
            if isinstance(screen, Playing) and await screen.square.takes(event.key):
                return
        await super().on_event(event)

    def _paste(self, text: str) -> None:
        form = self.screen.check() if isinstance(self.screen, Choosing) else None
        shown = form.grid if form else self.playing and self.playing.match.position
        try:
            match = _pasted(text, emptied(shown or parse_size(GOMOKU)))
        except InvalidInputError as error:
            self._tell(f"What was pasted is not a game: {error}")
            return
        if match.moves:
            match.chooser = self._plan.chooser
            self._begin(match, Score.between(match.players))

    async def action_keys(self) -> None:
        await self.screen.mount(KeyList())

    def action_stop(self, signal_number: int) -> None:
        self.exit(return_code=128 + signal_number)

    async def action_back(self) -> None:
        self._go_back_to(len(self.screen_stack) - 2)
        if len(self.screen_stack) == 1:
            self.exit()

    def action_theme(self) -> None:
        self.theme = "light" if self.theme == "dark" else "dark"
        settings.remember(theme=self.theme)

    def action_choose(self) -> None:
        plan, last = self._plan, {"opening": "none"} | settings.recalled()
        grid = parse_size("" if "k" in plan.given else last["size"], plan.k)
        are_given = plan.given & {"x", "o"}
        players = plan.players if are_given else {side: last[side] for side in "XO"}
        if self.playing:
            grid, players = self.playing.match.position, self.playing.match.players
        self._show(Choosing(Choices(grid, players, last["opening"]), self._chosen))

    def action_games(self) -> None:
        try:
            games = kept_games()
        except ValueError as error:
            self._tell(str(error))
            return
        if games:
            self._show(GameList(games, self._open))
        else:
            self._tell(NO_GAMES)

    def action_review(self) -> None:
        assert self.playing
        if self.playing.match.history:
            self._show(Reviewing(self.playing.match, self._try_again))
        else:
            self.playing.note.update("There is no move to review.")

    def action_rematch(self) -> None:
        assert self.playing
        match = self.playing.match
        if match.result == "-":
            note = "A rematch comes after the end. For a new game, press n."
            self.playing.note.update(note)
            return
        start, players = match.start, match.players
        start = start if start in even_openings(start) else emptied(start)
        match = self._plan.new_match(start, {"X": players["O"], "O": players["X"]})
        self._begin(match, self.playing.score.swapped())

    def _show(self, screen: Screen[None]) -> None:
        """Screens answer by callbacks, since a later key could overtake a result."""
        self.workers.cancel_node(self.screen)  # A game that is covered stops thinking.
        self._mounting = self.push_screen(screen)

    def _tell(self, message: str) -> None:
        self.notify(printable(message), severity="warning", timeout=10, markup=False)

    def _chosen(self, choices: Choices) -> None:
        grid, players, opening = choices
        size = f"{grid.rows}x{grid.cols} k={grid.k}"
        settings.remember(size=size, opening=opening, **players)
        if opening == "even" and (starts := even_openings(grid)):
            grid = self._plan.chooser.generator.choice(starts)
        score = Score.between(players)
        if self.playing and self.playing.match.players == players:
            score = self.playing.score
        self._begin(self._plan.new_match(grid, players), score)

    def _open(self, file: SaveFile) -> None:
        in_hand = self._plan.saver.file
        if self.playing and in_hand and in_hand.path == file.path:
            self._go_back_to(1)
            return
        try:
            match = file.read()
        except ValueError as error:
            self._tell(str(error))
            return
        self._resume_commands.pop(file.path, None)
        self._begin(match, Score.between(match.players), file)

    def _try_again(self, match: Match) -> None:
        assert self.playing
        self._begin(match, self.playing.score)

    def _begin(self, match: Match, score: Score, file: SaveFile | None = None) -> None:
        if self.playing:
            self.playing.match.stop_looking_back()
        self._leave_match()
        self._plan.saver.follow(match, file)
        self.playing = Playing(match, score)
        self._go_back_to(0)
        self._show(self.playing)

    def _go_back_to(self, depth: int) -> None:
        for _ in self.screen_stack[depth + 1 :]:
            self.pop_screen()
        if isinstance(self.screen, Playing):
            self.screen.show()

    def _leave_match(self) -> None:
        if not self.playing:
            return
        self.workers.cancel_node(self.playing)
        match = self.playing.match
        if not match.is_over and (match.history or match.position.marks.strip("-")):
            saved = self._plan.saver.save()
            command = resume_command(match, saved, "--full-screen")
            self._resume_commands[saved or command] = command


def _pasted(text: str, grid: Position) -> Match:
    """On this grid, or on Gomoku's if the moves need more room."""
    try:
        return parse_match(text, grid)
    except InvalidInputError as error:
        if "There is no" in str(error) and len(grid.marks) < 15 * 15:
            return parse_match(text, parse_size(GOMOKU))
        raise
