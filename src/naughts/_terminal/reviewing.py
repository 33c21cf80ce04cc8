"""A review of a game, as a chart and in words."""

import math

from naughts._match import Match
from naughts._shared.limit import Limit
from naughts._terminal.console import Screen, say
from naughts._terminal.progress import progress_bar
from naughts._terminal.wording import NO_MOVES, cell_name, next_number, prospect
from naughts.opponent import Turn, judged, turning_point

SECONDS_A_MOVE = 0.1
_BLOCKS, _ASCII_BLOCKS = " ▁▂▃▄▅▆▇█", " .:#"
_AXIS = ["100% ", "", " 50% ", "", "  0% "]  # A label for each row of the chart.
_MARGIN, _WIDEST_BAR, _WIDEST_CHART = 6, 3, 74


def review(match: Match) -> None:
    if match.moves:
        show_review(turns_of(match, Limit(SECONDS_A_MOVE)))
    else:
        say(NO_MOVES)


def turns_of(match: Match, limit: Limit) -> list[Turn]:
    with progress_bar("Reviewing", len(match.moves)) as show_done:
        return judged(match.start, match.moves, limit, show_done)


def show_review(turns: list[Turn]) -> None:
    """The chart, each mistake with the better move, and the turning point."""
    say("\nX's chance after each move, where a draw is a half", "bold")
    say(chart(turns), wrap=False)
    say()
    faults = [turn for turn in turns if turn.is_fault]
    for turn in faults:
        say(f"{verdict(turn)} {better(turn)}")
    if not faults:
        say("No move was a mistake.")
    if (turning := turning_point(turns)) is not None:
        turn = turns[turning]
        how = "no longer" if turn.played.winner else "hardly"
        say(
            f"The turning point was {_named(turn)}: after it, "
            f"{turn.position.to_move} could {how} hold."
            + ("" if turn.is_fault else f" {better(turn)}")
        )


def chart(turns: list[Turn]) -> str:
    """X's chance after each move. In a long game a bar is the last of several."""
    screen = Screen()
    blocks = _ASCII_BLOCKS if screen.options.ascii_only else _BLOCKS
    room = min(max(screen.width - _MARGIN, 10), _WIDEST_CHART)
    shown = turns[:: -math.ceil(len(turns) / room)][::-1]
    width = min(room // len(shown), _WIDEST_BAR)
    rows = bars([turn for turn in shown for _ in range(width)], len(_AXIS), blocks)
    lines = [
        f"{label:{_MARGIN - 1}}|{row}".rstrip()
        for label, row in zip(_AXIS, rows, strict=True)
    ]
    every = 1 if width == _WIDEST_BAR else 5
    numbers = (f"{next_number(t.position):<{every * width}}" for t in shown[::every])
    return "\n".join([*lines, f"{'move':{_MARGIN}}{''.join(numbers)}".rstrip()])


def bars(turns: list[Turn], height: int, blocks: str = _BLOCKS) -> list[str]:
    """Rows from the top, with a column for X's chance after each turn."""
    steps = len(blocks) - 1
    tops = [round(_for_x(turn) * steps * height) for turn in turns]
    return [
        "".join(blocks[min(max(top - steps * row, 0), steps)] for top in tops)
        for row in reversed(range(height))
    ]


def verdict(turn: Turn) -> str:
    article = {"best": "the best move", "good": "good"}
    kind = article.get(turn.verdict, f"a {turn.verdict}")
    return f"{_named(turn)} is {kind}: it {prospect(turn.played, turn.position)}."


def better(turn: Turn) -> str:
    where = cell_name(turn.best.move, turn.position)
    return f"Better is {where}, which {prospect(turn.best, turn.position)}."


def _for_x(turn: Turn) -> float:
    chance = turn.played.chance
    return chance if turn.position.to_move == "X" else 1 - chance


def _named(turn: Turn) -> str:
    where = cell_name(turn.played.move, turn.position)
    return f"{next_number(turn.position)}. {turn.position.to_move} {where}"
