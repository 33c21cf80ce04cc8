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
from naughts._terminal.parsing import parse_move
from naughts.strategies import Engine

PICTURE = Path(__file__).parents[1] / "docs/full-screen.png"
MOVES = "c4 d3 d5 b3 c3 c5 d4 b4 b2 e5 a1"
COLUMNS, LINES = 86, 30
WIDTH, HEIGHT, FONT_SIZE = 14, 28, 24  # Of a character, in pixels.


async def screen_after_the_game() -> list[Strip]:
    plan = Plan({"X": "human", "O": "human"}, Engine(), Saver(autosaves=False))
    plan.first = match = plan.new_match(Position.empty(6, k=4))
    for name in MOVES.split():
        match.play(parse_move(name, match.position), match.position.to_move)
    app = FullScreen(plan)
    async with app.run_test(size=(COLUMNS, LINES)) as pilot:
        await pilot.pause(0.5)
        return app.screen._compositor.render_strips()


def draw(lines: list[Strip]) -> Image.Image:
    plain = ImageFont.truetype("DejaVuSansMono.ttf", FONT_SIZE)
    bold = ImageFont.truetype("DejaVuSansMono-Bold.ttf", FONT_SIZE)
    picture = Image.new("RGB", (COLUMNS * WIDTH, LINES * HEIGHT))
    for y, line in enumerate(lines):
        styled = [(character, s.style) for s in line for character in s.text]
        for x, (character, style) in enumerate(styled):
            tile = Image.new("RGB", (WIDTH, HEIGHT), style.bgcolor.get_truecolor().hex)
            colour = style.color and style.color.get_truecolor().hex
            font = bold if style.bold else plain
            ImageDraw.Draw(tile).text((0, -1), character, colour, font)
            picture.paste(tile, (x * WIDTH, y * HEIGHT))
    return picture


if __name__ == "__main__":
    os.environ.pop("NO_COLOR", None)
    draw(asyncio.run(screen_after_the_game())).quantize().save(PICTURE, optimize=True)
