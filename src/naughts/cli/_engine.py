"""`naughts engine`: play for a tournament manager or a GUI."""

import sys
from argparse import Namespace

import naughts
from naughts._arguments import integer_between
from naughts.cli._gomocup import Session
from naughts.cli._options import whole_number
from naughts.cli._parser import Parser
from naughts.position import MAX_SIDE, MIN_SIDE

FORM, ABOUT = "engine", "Play over the Gomocup protocol, on standard input and output."


def add_to(parser: Parser) -> None:
    parser.add_argument(
        "--k", type=whole_number, default=5, help="how many in a row win (default 5)"
    )


def run(parser: Parser, options: Namespace) -> None:
    with parser.checking():
        k = integer_between(options.k, "k", MIN_SIDE, MAX_SIDE)
    for reply in Session(k, naughts.__version__).replies(sys.stdin):
        print(reply, flush=True)
