"""The colours. None of them says anything that a character does not say too."""

from rich.style import Style
from textual.theme import Theme

_PAPER, _PANEL, _INK, _GOLD = "#14171f", "#202532", "#d8dee9", "#f2c56b"
_GREY = "#59627a"

THEME = Theme(
    "naughts",
    primary=_GOLD,
    secondary=_GREY,
    accent=_GOLD,
    foreground=_INK,
    background=_PAPER,
    surface=_PANEL,
    panel=_PANEL,
    variables={"scrollbar": _GREY, "scrollbar-background": _PANEL},
)

PLAIN = Style()
MARKS = {"X": Style.parse("bold #ff7a7a"), "O": Style.parse("bold #5fd7e8")}
RULE = Style(color=_GREY)
FAINT = Style.parse("#8891a7")
CURSOR = Style.parse(f"bold {_GOLD}")
CHOSEN = CURSOR + Style(reverse=True)
LAST = Style.parse("on #2c3346")
WINNING = {"X": Style.parse("on #5a2a33"), "O": Style.parse("on #1c4a57")}
HEATS = [  # From cold to hot. Cold figures are faint, so that the marks stand out.
    Style.parse("#6f7fa3 on #19233a"),
    Style.parse("#939db8 on #272f47"),
    Style.parse("#c0b9c4 on #453a45"),
    Style.parse("#f0dccb on #70452f"),
    Style.parse("bold #ffffff on #a3521c"),
]
