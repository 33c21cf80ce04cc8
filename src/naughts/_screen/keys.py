"""Keys, in either case and on other layouts, and the list of them."""

from textual.binding import Binding
from textual.events import Key
from textual.widgets import Static

# What the same keys give on Russian, Ukrainian and Belarusian layouts, and on QWERTY.
_CYRILLIC = "йцукенгшщзфывапролдячсмитьіў"
_LATIN = dict(zip(_CYRILLIC, "qwertyuiopasdfghjklzxcvbnmso", strict=True))


class KeyList(Static):
    """What each key does on the screen that this covers."""

    BORDER_TITLE = "Keys: press any to go back"
    DEFAULT_CSS = """KeyList {
        layer: keys; dock: top; height: 100%; padding: 1 2;
        border: round $secondary; border-title-color: $foreground;
    }"""

    def on_mount(self) -> None:
        lines: dict[str, str] = {}  # By action, which may have a key in each case.
        for _, binding, *_ in self.screen.active_bindings.values():
            if about := binding.tooltip or binding.description * binding.show:
                name = self.app.get_key_display(binding)
                lines.setdefault(binding.action, f"{name:>8}  {about}\n")
        self.update("".join(lines.values()) + "\nPaste a list of moves to open it.")

    def on_click(self) -> None:
        self.remove()


def key(
    keys: str, action: str, name: str = "", about: str = "", shown: str | None = None
) -> Binding:
    """With priority, so that keys act in the order of their pressing."""
    either_case = f"{keys},{keys.upper()}" if len(keys) == 1 else keys
    return Binding(either_case, action, name, bool(name), shown, True, about)


def in_latin(event: Key) -> Key:
    letter = _LATIN.get((event.character or "").lower())
    return Key(letter, letter) if letter else event
