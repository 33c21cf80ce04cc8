"""`naughts analyse`: every move's chance and result, as a heat map."""

from argparse import Namespace
from dataclasses import asdict

from naughts._terminal.console import say
from naughts._terminal.heat_map import show_heat_map
from naughts._terminal.progress import spinner
from naughts._terminal.wording import summary
from naughts.cli._chances import Chances, winning_chances
from naughts.cli._options import CommandParser, position_from
from naughts.cli._output import print_json, show_finished
from naughts.position import Position
from naughts.solver import MAX_SOLVED_CELLS, Outcome, analyse

FORM = "analyse [FILE]"
ABOUT = "Each move's chance under random play, and its result under perfect play."


def add_to(parser: CommandParser) -> None:
    parser.add_game_and_json()
    parser.add_seconds("--timeout", "how long the solver may take", 2)


def run(options: Namespace) -> None:
    position = position_from(options)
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
    _explain_chances(position, chances)
    _explain_results(position, outcomes)


def _explain_chances(position: Position, chances: Chances) -> None:
    say(f"%: {position.to_move}'s chance of winning if the rest is played at random.")
    if chances.games:
        points = f"{100 * chances.margin:.2g}"
        say(f"Each is from {chances.games:,} games, so good to {points} points.")
    if len(chances.by_cell) < position.marks.count("-"):
        say("?: there was no time to play games from that cell.")


def _explain_results(position: Position, outcomes: dict[int, Outcome]) -> None:
    settled = sum(outcome.winner is not None for outcome in outcomes.values())
    if settled:
        say(f"W, D, L: {position.to_move} wins, draws or loses with perfect play.")
    if any(outcome.moves_left for outcome in outcomes.values()):
        say("The number is the moves left, counting that one and both sides'.")
    if settled < len(outcomes):
        advice = "A longer --timeout may settle more."
        if len(position.marks) > MAX_SOLVED_CELLS:
            advice = f"On over {MAX_SOLVED_CELLS} cells it sees only short wins."
        say(f"The solver settled {settled} of {len(outcomes):,} moves. {advice}")
