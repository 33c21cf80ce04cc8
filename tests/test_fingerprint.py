"""The check that every build must pass does pass, and can fail."""

from pathlib import Path

import naughts
from helpers import python

FINGERPRINT = Path(__file__).parent / "builds" / "fingerprint.py"


def test_this_build_gives_the_known_results():
    done = python(FINGERPRINT, PYTHONIOENCODING="cp1252")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith(naughts.backend_info().name)


def test_a_wrong_result_fails_even_with_assertions_off():
    script = (
        "import runpy, sys, naughts\n"
        "naughts.wizards = lambda *lists: []\n"
        "runpy.run_path(sys.argv[1])"
    )
    done = python("-O", "-c", script, FINGERPRINT, PYTHONIOENCODING="cp1252")
    assert done.returncode == 1
    assert r"wizards: [], not ['Bo', '\u011e']" in done.stderr.splitlines()
