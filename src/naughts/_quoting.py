"""The quoting that keeps bad input harmless in a message."""

HAS_NULS = "has NUL bytes, as UTF-16 has: send the input as UTF-8"
_LONGEST_QUOTE = 40


def quoted(text: str) -> str:
    """Text for a message: short, with any control codes spelt out."""
    return repr(text[:_LONGEST_QUOTE]) + ("..." if len(text) > _LONGEST_QUOTE else "")


def printable(text: str) -> str:
    """The text, with any control codes spelt out."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def shown(value: object) -> str:
    """Any value, likewise."""
    if isinstance(value, int) and value.bit_length() > 100:
        return "a huge number"  # Python refuses to print the largest.
    return f"{value!a:.60}"
