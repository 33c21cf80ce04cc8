"""The grid, with each open cell's chance of winning and its result."""

from collections.abc import Mapping

from rich.text import Text

from naughts._terminal.console import Screen
from naughts._terminal.drawing import COLOURS, in_parts
from naughts._terminal.wording import percent
from naughts.position import Position
from naughts.solver import Outcome

_WIDTH = 5  # So that 15 columns fit in 80.
# From cold to hot. The bars show the heat where there is no colour.
_BARS, _ASCII_BARS = "▁▂▄▆█", " .:+#"
_STYLES = [f"color(16) on color({code})" for code in (111, 153, 230, 222, 209)]


def heat_map(
    position: Position,
    chances: Mapping[int, float],
    margin: float,
    outcomes: Mapping[int, Outcome],
) -> Text:
    screen = Screen()
    bars = _ASCII_BARS if screen.options.ascii_only else _BARS
    heat_of = heats(chances, margin)
    has_results = any(outcome.winner for outcome in outcomes.values())

    def lines_of(cell: int) -> list[Text]:
        if (mark := position.marks[cell]) != "-":
            figure, result, style = f"  {mark}", "", COLOURS[mark]
        else:
            figure, result, style = "  ?", label(outcomes[cell], position.to_move), ""
        if cell in chances:
            heat = heat_of[cell]
            figure, style = f"{bars[heat]}{percent(chances[cell]):>3}", _STYLES[heat]
        texts = [figure, f" {result}"] if has_results else [figure]
        return [Text(text.ljust(_WIDTH), style) for text in texts]

    cells = [lines_of(cell) for cell in range(len(position.marks))]
    lines = in_parts(cells, position.cols, screen.width)
    if not screen.is_terminal:  # There, the spaces have a colour.
        for line in lines:
            line.rstrip()
    return Text("\n").join(lines)


def heats(chances: Mapping[int, float], margin: float) -> dict[int, int]:
    """From 0 for the least chance to 4 for the most, unless they differ by noise."""
    least, greatest = min(chances.values()), max(chances.values())
    middle, spread = (least + greatest) / 2, max(greatest - least, 4 * margin, 0.01)
    shares = {cell: 0.5 + (chances[cell] - middle) / spread for cell in chances}
    return {c: min(int(s * len(_BARS)), len(_BARS) - 1) for c, s in shares.items()}


def label(outcome: Outcome, mover: str) -> str:
    letter = {None: "", mover: "W", "D": " D"}.get(outcome.winner, "L")
    return f"{letter}{outcome.moves_left or ''}"
