"""The colours. None of them says anything that a character does not say too.

Each stays apart from its background, and the shades from each other, when a terminal
rounds them to 256 colours or to 16.
"""

from rich.style import Style
from textual.dom import DOMNode
from textual.theme import Theme

_SHADES = {
    "win": "bold reverse #5fd75f on #000000",  # Reversed, to stand out with no colour.
    "ahead": "#000000 on #5fd7d7",
    "even": "#ffffff on #005fd7",
    "behind": "#ffffff on #af5f00",
    "draw": "#ffffff on #585858",
    "loss": "#ffd7d7 on #870000",
}
SHADES = {name: Style.parse(style) for name, style in _SHADES.items()}


class Palette:
    def __init__(self, name: str, **colours: str) -> None:
        paper, ink, gold = colours["paper"], colours["ink"], colours["gold"]
        rule, panel = colours["rule"], colours["panel"]
        self.theme = Theme(
            name,
            primary=gold,
            secondary=rule,
            accent=gold,
            foreground=ink,
            background=paper,
            surface=panel,
            panel=panel,
            dark=name == "dark",
            variables={
                "scrollbar": rule,
                "scrollbar-background": panel,
                **{key: colours[key] for key in ("x", "o", "faint")},
            },
        )
        self.marks = {m: Style(color=colours[m.lower()], bold=True) for m in "XO"}
        self.winning = {m: Style(bgcolor=colours[f"{m.lower()}_line"]) for m in "XO"}
        self.shades = SHADES | {m: self.marks[m] + Style(reverse=True) for m in "XO"}
        self.rule, self.faint = Style(color=rule), Style(color=colours["faint"])
        self.last = Style(bgcolor=colours["last"])
        self.cursor = Style(color=gold, bold=True)
        self.chosen = self.cursor + Style(reverse=True)


PALETTES = {
    "dark": Palette(
        "dark",
        paper="#15171a", panel="#25282e", last="#363a42",
        ink="#d8dee9", faint="#929bb0", rule="#59627a", gold="#f7d46b",
        x="#ff7a7a", x_line="#5a1a22", o="#5fd7e8", o_line="#143a4f",
    ),
    "light": Palette(
        "light",
        paper="#ffffff", panel="#eeeeee", last="#e0e0e0",
        ink="#1c2028", faint="#5c6475", rule="#a4a9b4", gold="#a35c00",
        x="#c4161c", x_line="#ffdcdc", o="#0046c8", o_line="#d7e8ff",
    ),
}  # fmt: skip
MARKS = {"X": "bold $x", "O": "bold $o"}  # For Textual's own text.


def palette_of(widget: DOMNode) -> Palette:
    return PALETTES[widget.app.theme]
