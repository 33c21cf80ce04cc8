"""Draw the README's picture from the real full screen: python tools/screenshot.py

It needs Pillow, and the DejaVu fonts (on Debian, fonts-dejavu-core).
"""

import asyncio
import os
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from textual.strip import Strip

from naughts import Position
from naughts._match.plan import Plan
from naughts._match.saver import Saver
from naughts._screen.app import FullScreen
from naughts._terminal.move_lists import parse_match
from naughts.strategies import Chooser

PICTURE = Path(__file__).parents[1] / "docs/full-screen.png"
GRID = Position.empty(15, k=5)
MOVES = "h8 g8 g9 i7 i9 g7 j9 h9 h7 g6 h6 f7 h5 h4 i10 g4 g5 e6 f5 d5"
COLUMNS, LINES = 80, 24
WIDTH, HEIGHT, FONT_SIZE = 14, 28, 24  # Of a character, in pixels.


async def screen_of_a_review() -> list[Strip]:
    plan = Plan({"X": "human", "O": "6"}, Chooser(), Saver(autosaves=False))
    plan.first = parse_match(MOVES, GRID)
    plan.first.players = plan.players
    app = FullScreen(plan)
    app.theme = "dark"
    async with app.run_test(size=(COLUMNS, LINES)) as pilot:
        await pilot.pause()
        await pilot.press("v")
        await pilot.pause()
        while app.workers:
            await pilot.pause(0.1)
        await pilot.pause(0.5)
        return app.screen._compositor.render_strips()


def draw(lines: list[Strip]) -> Image.Image:
    plain = ImageFont.truetype("DejaVuSansMono.ttf", FONT_SIZE)
    bold = ImageFont.truetype("DejaVuSansMono-Bold.ttf", FONT_SIZE)
    picture = Image.new("RGB", (lines[0].cell_length * WIDTH, len(lines) * HEIGHT))
    for y, line in enumerate(lines):
        styled = [(character, s.style) for s in line for character in s.text]
        for x, (character, style) in enumerate(styled):
            ink, paper = (c and c.get_truecolor() for c in (style.color, style.bgcolor))
            if style.reverse:
                ink, paper = paper, ink
            tile = Image.new("RGB", (WIDTH, HEIGHT), paper)
            font = bold if style.bold else plain
            ImageDraw.Draw(tile).text((0, -1), character, ink, font)
            picture.paste(tile, (x * WIDTH, y * HEIGHT))
    return picture


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    draw(asyncio.run(screen_of_a_review())).quantize().save(PICTURE, optimize=True)
