"""The usual causes of a syntax error, and mends that keep the lines in place."""

import re
from collections.abc import Iterator

_TAB_WIDTHS = 4, 8, 2
_STRAIGHT = str.maketrans("“”„‘’‚–—−", "\"\"\"'''---")  # noqa: RUF001
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u3000]")
_NO_WIDTH = re.compile("[\u200b\ufeff]")
# All but the first side of a conflict, or else a marker that was left behind.
_CONFLICT = re.compile(
    r"^([=|]{7}( .*)?\n(.*\n){0,2000}?>{7}( .*)?|[<=>]{7}( .*)?)$", re.MULTILINE
)
# The shell's banner or prompt, and all that it printed after that.
_SHELL = re.compile(
    r"""^(Python \d|Type "|=+ RESTART|>>>(?!>| *(def|import|from) )).*"""
    r"""(\n(?!def |import |from |#|>>>|'''|\"\"\").*)*|^>>> |^\.\.\. """,
    re.MULTILINE,
)

CAUSES = {
    "merge-markers": (
        "The file has git's merge markers: <<<<<<<, ======= and >>>>>>>.",
        "Keep one version of the lines between them, and delete the markers.",
    ),
    "idle-banner": (
        "The file has the banner or the >>> prompts of a Python shell, such as IDLE's.",
        "Delete them. In IDLE, write and save the code in File > New File.",
    ),
    "curly-quotes": (
        "The file has curly quotes or long dashes, as a word processor makes.",
        "Type them again in a code editor, as ' or \" or -.",
    ),
    "no-break-space": (
        "The file has no-break spaces, or others that only look like plain ones.",
        "They come with code that is copied from a page. Type the spaces again.",
    ),
    "mixed-tabs": (
        "The file is indented with mixed tabs and spaces.",
        "Use only spaces.",
    ),
    "syntax": ("", None),  # Python's own words serve.
}


def mends(text: str, error: SyntaxError) -> Iterator[tuple[str, str]]:
    """Each cause that this error might have, and the text as it would be without it."""
    yield "merge-markers", _blanked(_CONFLICT, text)
    yield "idle-banner", _blanked(_SHELL, text)
    yield "curly-quotes", text.translate(_STRAIGHT)
    yield "no-break-space", _NO_WIDTH.sub("", _ODD_SPACE.sub(" ", text))
    if isinstance(error, IndentationError) and re.search(r"(?m)^\t* +[^\s#]", text):
        yield from (("mixed-tabs", text.expandtabs(width)) for width in _TAB_WIDTHS)

    lines, index = text.split("\n"), (error.lineno or 1) - 1
    line, end = "".join(lines[index : index + 1]), (error.offset or 1) - 1
    if error.msg == "expected ':'":
        line = f"{line[:end]}:{line[end:]}"
    elif isinstance(error, IndentationError) and "expected an" not in error.msg:
        line = re.sub(r"^ +(?=(def|import|from) )", "", line)
    yield "syntax", "\n".join([*lines[:index], line, *lines[index + 1 :]])


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda found: "\n" * found[0].count("\n"), text)
