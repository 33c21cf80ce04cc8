"""Hypothesis strategies for text as it is typed: well, nearly well, and badly."""

from hypothesis import strategies as st

pieces = st.sampled_from(
    [*"1234 ,x-()e._/XO\n", "k=", "q", "[red]", "[/]", "\x1b[2J", "\0", "\udcff",
     "\u0663", "\u00b2", "\u202e", "9" * 5000, " " * 5000]
)  # fmt: skip
any_text = st.lists(pieces, max_size=5).map("".join) | st.text()


def joined(*parts):
    """The parts in order. Each is a strategy, or a list of alternatives."""
    parts = (st.sampled_from(p) if isinstance(p, list) else p for p in parts)
    return st.tuples(*parts).map("".join)


def numerals(low, high):
    """Whole numbers in Western, Arabic or full-width digits."""

    def written(number, zero):
        return "".join(chr(ord(zero) + int(digit)) for digit in str(number))

    return st.builds(written, st.integers(low, high), st.sampled_from("0\u0660\uff10"))


@st.composite
def in_and_around(draw, valid):
    """Valid text, the same with one slip, or anything: chance alone is never valid."""
    kind = draw(st.sampled_from(["valid", "slip", "valid", "anything"]))
    text = draw(any_text if kind == "anything" else valid)
    if kind == "slip":
        at = draw(st.integers(0, len(text)))
        slip = draw(st.just("") | pieces)
        return text[:at] + slip + text[at + draw(st.integers(0, 1)) :]
    return text
