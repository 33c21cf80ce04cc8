"""`naughts solve`: the result of perfect play."""

from naughts.cli._arguments import Parser, seconds
from naughts.cli._output import describe, print_json, working
from naughts.game._drawing import draw
from naughts.game._machines import perfect_play
from naughts.game._parsing import cell_name
from naughts.game._terminal import say
from naughts.solver import solve


def run(arguments: list[str]) -> None:
    parser = Parser("solve", "The result of perfect play, on a grid of up to 64 cells.")
    parser.add_argument(
        "--timeout", type=seconds, metavar="SECONDS", help="give up after this long"
    )
    options = parser.read(arguments)
    position = parser.position(options)
    try:
        with parser.checking(), working("Searching"):
            solution = solve(position, timeout=options.timeout)
    except TimeoutError as error:
        parser.exit(1, f"{parser.prog}: {error}\n")

    if options.json:
        print_json(position, winner=solution.winner, move=solution.move)
        return
    say(describe(position), "bold")
    if solution.move is None:
        say(draw(position._grid))
        say("It's a draw" if solution.winner == "D" else f"{solution.winner} has won")
    else:
        grid = position.play(solution.move)._grid
        say(draw(grid, solution.move))
        say(f"Result: {perfect_play(solution.winner)}")
        say(f"Move: {position.to_move} at {cell_name(solution.move, grid)}")
