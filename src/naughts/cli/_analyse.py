"""`naughts analyse`: every move's chance and result, as a heat map."""

from argparse import Namespace
from dataclasses import asdict

from naughts._terminal.console import say
from naughts._terminal.heat_map import show_heat_map
from naughts._terminal.progress import spinner
from naughts._terminal.wording import summary
from naughts.cli._chances import Chances, winning_chances
from naughts.cli._options import add_game_and_json, position_from, seconds
from naughts.cli._output import print_json, show_finished
from naughts.cli._parser import Parser
from naughts.position import Position
from naughts.solver import MAX_SOLVED_CELLS, Outcome, analyse

FORM = "analyse [FILE]"
ABOUT = "Each move's chance under random play, and its result under perfect play."


def add_to(parser: Parser) -> None:
    add_game_and_json(parser)
    parser.add_argument(
        "--timeout",
        type=seconds,
        default=2.0,
        metavar="SECONDS",
        help="how long the solver may take (default 2)",
    )


def run(parser: Parser, options: Namespace) -> None:
    position = position_from(parser, options)
    with spinner("Analysing"):
        outcomes = analyse(position, timeout=options.timeout)
        chances = winning_chances(position) if outcomes else Chances({}, None)

    if options.json:
        moves = [
            {"cell": cell, "chance": chances.by_cell.get(cell), **asdict(outcome)}
            for cell, outcome in outcomes.items()
        ]
        print_json(position, to_move=position.to_move, games=chances.games, moves=moves)
        return
    say(summary(position), "bold")
    if not outcomes:
        show_finished(position)
        return
    show_heat_map(position, chances.by_cell, chances.margin, outcomes)
    say()
    for line in (*_about_chances(position, chances), *_about(position, outcomes)):
        say(line)


def _about_chances(position: Position, chances: Chances) -> list[str]:
    lines = [
        f"%: {position.to_move}'s chance of winning if the rest is played at random."
    ]
    if chances.games:
        points = f"{100 * chances.margin:.2g}"
        lines.append(
            f"Each is from {chances.games:,} games, so good to {points} points."
        )
    if len(chances.by_cell) < position.marks.count("-"):
        lines.append("?: there was no time to play games from that cell.")
    return lines


def _about(position: Position, outcomes: dict[int, Outcome]) -> list[str]:
    settled = sum(outcome.winner is not None for outcome in outcomes.values())
    lines = []
    if settled:
        lines.append(
            f"W, D, L: {position.to_move} wins, draws or loses with perfect play."
        )
    if any(outcome.moves_left for outcome in outcomes.values()):
        lines.append("The number is the moves left, counting that one and both sides'.")
    if settled < len(outcomes):
        advice = "A longer --timeout may settle more."
        if len(position.marks) > MAX_SOLVED_CELLS:
            advice = f"On over {MAX_SOLVED_CELLS} cells it sees only short wins."
        lines.append(
            f"The solver settled {settled} of {len(outcomes):,} moves. {advice}"
        )
    return lines
