"""A position as SVG. A cell is ten units square."""

from naughts.position._grid import BasePosition
from naughts.position._lines import winning_cells

_SHAPES = {
    "X": '<path d="M2.5 2.5l5 5m0-5l-5 5" stroke="#d1242f"/>',
    "O": '<circle cx="5" cy="5" r="2.8" stroke="#0a7ea4"/>',
}
_GLOW = '<rect width="10" height="10" fill="#ffe680"/>'


def as_svg(grid: BasePosition) -> str:
    width, height = 10 * grid.cols, 10 * grid.rows
    pixels = max(12, min(48, 480 // max(grid.rows, grid.cols)))  # To a cell.
    winning = winning_cells(grid)
    marks = "".join(
        f'<g transform="translate({cell % grid.cols * 10} {cell // grid.cols * 10})">'
        f"{_GLOW if cell in winning else ''}{_SHAPES[mark]}</g>"
        for cell, mark in enumerate(grid.marks)
        if mark != "-"
    )
    rules = [f"M{x} 0v{height}" for x in range(0, width + 1, 10)]
    rules += [f"M0 {y}h{width}" for y in range(0, height + 1, 10)]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"'
        f' width="{pixels * grid.cols}" height="{pixels * grid.rows}"'
        ' fill="none" stroke-linecap="round">'
        f"<title>{grid}, {grid.k} in a row</title>"
        # Its own background, so that it reads on a dark page too.
        f'<rect width="{width}" height="{height}" fill="white"/>{marks}'
        f'<path d="{"".join(rules)}" stroke="#8c959f" stroke-width="0.3"/></svg>'
    )
