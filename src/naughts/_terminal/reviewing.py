"""A review of a game, as a chart and in words."""

import math

from naughts._terminal.console import Screen
from naughts._terminal.wording import next_number, prospect, short_name
from naughts.opponent import Turn, turning_point

_AXIS = ["100% ", "", " 50% ", "", "  0% "]  # A label for each row of the chart.
_BLOCKS, _ASCII_BLOCKS = " ▁▂▃▄▅▆▇█", " .:#"
_MARGIN, _WIDEST_BAR, _WIDEST_CHART = 6, 3, 74


def chart(turns: list[Turn]) -> str:
    """X's chance after each move. In a long game a bar is the last of several."""
    screen = Screen()
    blocks = _ASCII_BLOCKS if screen.options.ascii_only else _BLOCKS
    room = min(max(screen.width - _MARGIN, 10), _WIDEST_CHART)
    shown = turns[:: -math.ceil(len(turns) / room)][::-1]
    width, steps = min(room // len(shown), _WIDEST_BAR), len(blocks) - 1
    heights = [round(_for_x(turn) * steps * len(_AXIS)) for turn in shown]

    lines = []
    for row, label in enumerate(_AXIS):
        floor = steps * (len(_AXIS) - 1 - row)
        bars = (blocks[min(max(h - floor, 0), steps)] * width for h in heights)
        lines.append(f"{label:{_MARGIN - 1}}|{''.join(bars)}".rstrip())
    every = 1 if width == _WIDEST_BAR else 5
    numbers = (f"{next_number(t.position):<{every * width}}" for t in shown[::every])
    return "\n".join([*lines, f"{'move':{_MARGIN}}{''.join(numbers)}".rstrip()])


def in_words(turns: list[Turn]) -> list[str]:
    """Each mistake and blunder with the better move, and then the turning point."""
    turning = turning_point(turns)
    faults = [turn for turn in turns if turn.verdict in ("mistake", "blunder")]
    lines = list(map(_fault, faults)) or ["No move was a mistake."]
    if turning is not None:
        turn = turns[turning]
        how = "no longer" if turn.played.winner else "hardly"
        lines.append(
            f"The turning point was {_named(turn)}: after it, "
            f"{turn.position.to_move} could {how} hold."
        )
        if turn not in faults:
            lines[-1] += f" {_better(turn)}"
    return lines


def _for_x(turn: Turn) -> float:
    chance = turn.played.chance
    return chance if turn.position.to_move == "X" else 1 - chance


def _named(turn: Turn) -> str:
    where = short_name(turn.played.move, turn.position)
    return f"{next_number(turn.position)}. {turn.position.to_move} {where}"


def _fault(turn: Turn) -> str:
    what = prospect(turn.played, turn.position)
    return f"{_named(turn)} is a {turn.verdict}: it {what}. {_better(turn)}"


def _better(turn: Turn) -> str:
    where = short_name(turn.best.move, turn.position)
    return f"Better is {where}, which {prospect(turn.best, turn.position)}."
