import sys

from naughts.cli import main

if __name__ == "__main__":
    sys.exit(main())
