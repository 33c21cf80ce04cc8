"""`naughts engine`: play for a tournament manager or a GUI."""

import sys
from argparse import Namespace

import naughts
from naughts._arguments import integer_between
from naughts.cli._gomocup import Session
from naughts.cli._options import CommandParser, whole_number
from naughts.position import MAX_SIDE, MIN_SIDE

FORM, ABOUT = "engine", "Play over the Gomocup protocol, on standard input and output."


def add_to(parser: CommandParser) -> None:
    parser.add("--k", whole_number, "K", "how many in a row win", 5)


def run(options: Namespace) -> None:
    k = integer_between(options.k, "k", MIN_SIDE, MAX_SIDE)
    for reply in Session(k, naughts.__version__).replies(sys.stdin):
        print(reply, flush=True)
