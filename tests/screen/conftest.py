import asyncio
import re
import shlex
import time

import pytest
from textual.events import Paste

from helpers import PATIENCE
from naughts._screen import square
from naughts._screen.app import FullScreen
from naughts.cli._main import _parser
from naughts.cli._plan import plan_from


class User:
    """Knows the game only by what the screen shows."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    async def press(self, keys):
        await self.pilot.press(*keys.split())
        await self.pilot.pause()

    async def paste(self, text):
        self.app.post_message(Paste(text))
        await self.pilot.pause()

    async def waits_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.text
            await self.pilot.pause(0.01)

    async def sees(self, text):
        await self.waits_until(lambda: text in self.text)

    def place_of(self, text):
        y = next(y for y, line in enumerate(self.lines) if text in line)
        return self.lines[y].index(text), y

    async def click(self, x, y):
        await self.pilot.click(offset=(x, y))
        await self.pilot.pause()

    def place_of_cell(self, name):
        """Where its column's letter and its row's number cross."""
        x = self.lines[self.place_of(" a  ")[1]].index(f" {name[0]} ") + 1
        numbers = [line.split()[:1] for line in self.lines]
        return x, numbers.index([name[1:]])

    def shown_at(self, name):
        x, y = self.place_of_cell(name)
        return self.lines[y][x - 1 : x + 2]

    def numbered(self):
        """The cells that show a number, in its order."""
        lines, shown = self.lines, {}
        for column in re.finditer(r" ([a-o]) ", lines[self.place_of(" a  ")[1]]):
            for line in lines:
                if row := re.match(r" *(\d+) ", line):
                    cell = line[column.start() : column.end()]
                    shown[cell.strip(" <>[]")] = column[1] + row[1]
        return [shown[number] for number in sorted(filter(str.isdigit, shown), key=int)]

    async def sees_numbered(self):
        await self.waits_until(lambda: len(self.numbered()) >= 2)
        return self.numbered()

    async def mark(self, names):
        for name in names.split():
            await self.click(*self.place_of_cell(name))


@pytest.fixture
def play(monkeypatch):
    """Use it as a decorator: it runs a story at once, in a game with these options."""
    monkeypatch.delenv("NO_COLOR", raising=False)
    # The pilot waits for an idle CPU after each key, and a search never leaves it so.
    monkeypatch.setattr("textual._wait.process_time", time.thread_time)
    monkeypatch.setattr(square, "WAIT", 0.01)

    async def run(story, options, size):
        plan = plan_from(_parser().read(shlex.split(options)))
        plan.saver.autosaves = True  # As on a terminal.
        app = FullScreen(plan)
        async with app.run_test(size=size, notifications=True) as pilot:
            await pilot.pause()
            await story(User(pilot))

    def play(options="", size=(80, 24)):
        return lambda story: asyncio.run(run(story, options, size))

    return play
