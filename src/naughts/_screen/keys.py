"""Keys, in either case and on other layouts."""

from textual.binding import Binding
from textual.events import Key

# What the same keys give on Russian, Ukrainian and Belarusian layouts, and on QWERTY.
_CYRILLIC = "йцукенгшщзфывапролдячсмитьіў"
_LATIN = dict(zip(_CYRILLIC, "qwertyuiopasdfghjklzxcvbnmso", strict=True))


def key(keys: str, action: str, name: str = "", shown_as: str | None = None) -> Binding:
    """With priority, so that keys act in the order of their pressing."""
    either_case = f"{keys},{keys.upper()}" if len(keys) == 1 else keys
    return Binding(either_case, action, name, bool(name), shown_as, priority=True)


def in_latin(event: Key) -> Key:
    letter = _LATIN.get((event.character or "").lower())
    return Key(letter, letter) if letter else event
