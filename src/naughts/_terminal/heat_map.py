"""The grid, with each open cell's chance of winning and its result."""

from collections.abc import Mapping

from naughts._terminal.console import Screen
from naughts._terminal.drawing import COLOURS, in_parts
from naughts._terminal.wording import label, percent
from naughts.position import Position
from naughts.solver import Outcome

_WIDTH = 5  # So that 15 columns fit in 80.
# From cold to hot. The bars show the heat where there is no colour.
_BARS, _ASCII_BARS = "▁▂▄▆█", " .:+#"
# These all differ in 16 colours too.
_HEATS = [f"color(16) on color({code})" for code in (69, 123, 230, 221, 209)]
_RESULTS = {"W": "bold color(16) on color(77)", "L": "color(231) on color(88)"}


def show_heat_map(
    position: Position,
    chances: Mapping[int, float],
    margin: float,
    outcomes: Mapping[int, Outcome],
) -> None:
    screen = Screen()
    bars = _ASCII_BARS if screen.options.ascii_only else _BARS
    heat_of = _heats(chances, margin)
    figures, results = [], []
    for cell, mark in enumerate(position.marks):
        if mark != "-":
            figure, result, style = f"  {mark}", "", COLOURS[mark]
        else:
            figure, result, style = "  ?", label(outcomes[cell], position), "none"
        if cell in chances:
            heat = heat_of[cell]
            figure, style = f"{bars[heat]}{percent(chances[cell]):>3}", _HEATS[heat]
        figures.append(screen.paint(figure.ljust(_WIDTH), style))
        results.append(
            screen.paint(f"{result:^{_WIDTH}}", _RESULTS.get(result[:1], style))
        )

    has_results = any(outcome.winner for outcome in outcomes.values())
    layers = [figures, results] if has_results else [figures]
    print("\n".join(map(str.rstrip, in_parts(layers, position, _WIDTH, screen.width))))


def _heats(chances: Mapping[int, float], margin: float) -> dict[int, int]:
    """From 0 for the least chance to 4 for the most, unless they differ by noise."""
    least, greatest = min(chances.values()), max(chances.values())
    middle, spread = (least + greatest) / 2, max(greatest - least, 4 * margin, 0.01)
    shares = {cell: 0.5 + (chances[cell] - middle) / spread for cell in chances}
    return {c: min(int(s * len(_BARS)), len(_BARS) - 1) for c, s in shares.items()}
