"""The usual causes of a syntax error, and mends that keep the lines in place."""

import re
from collections.abc import Iterator

_TAB_WIDTHS = 4, 8, 2
_STRAIGHT = str.maketrans("“”„‘’‚–—−", "\"\"\"'''---")  # noqa: RUF001
_SPACES = "\xa0\u202f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_PLAIN = str.maketrans(_SPACES, " " * len(_SPACES), "\u200b\ufeff")
# All but the first side of a conflict, or else a marker that was left behind.
_CONFLICT = r"^([=|]{7}( .*)?\n(.*\n){0,2000}?>{7}( .*)?|[<=>]{7}( .*)?)$"
# The shell's banner or prompt, and all that it printed after that.
_SHELL = (
    r"""^(Python \d|Type "|=+ RESTART|>>>(?!>| *(def|import|from) )).*"""
    r"""(\n(?!def |import |from |#|>>>|'''|\"\"\").*)*|^>>> |^\.\.\. """
)
_RETYPE = "It comes from a web page or a word processor. Type it in a code editor."

CAUSES = {
    "merge-markers": ("It has git's merge markers.", "Keep just one of the versions."),
    "idle-banner": ("It has a shell's banner or >>>.", "In IDLE, use File > New File."),
    "curly-quotes": ("It has a curly quote or a long dash.", _RETYPE),
    "no-break-space": ("It has a space that only looks like a plain one.", _RETYPE),
    "mixed-tabs": ("It is indented with both tabs and spaces.", "Use only spaces."),
    "syntax": None,  # Python's own words serve.
}


def mends(text: str, error: SyntaxError) -> Iterator[tuple[str, str]]:
    """Each cause that this error might have, and the text as it would be without it."""
    for kind, litter in ("merge-markers", _CONFLICT), ("idle-banner", _SHELL):
        yield kind, re.sub(f"(?m){litter}", lambda it: "\n" * it[0].count("\n"), text)
    yield "curly-quotes", text.translate(_STRAIGHT)
    yield "no-break-space", text.translate(_PLAIN)
    if isinstance(error, IndentationError) and re.search(r"(?m)^\t* +[^\s#]", text):
        yield from (("mixed-tabs", text.expandtabs(width)) for width in _TAB_WIDTHS)

    lines, index = text.split("\n"), (error.lineno or 1) - 1
    line, end = "".join(lines[index : index + 1]), (error.offset or 1) - 1
    if error.msg == "expected ':'":
        line = f"{line[:end]}:{line[end:]}"
    elif isinstance(error, IndentationError) and "expected an" not in error.msg:
        line = re.sub(r"^ +(?=(def|import|from) )", "", line)
    yield "syntax", "\n".join([*lines[:index], line, *lines[index + 1 :]])
