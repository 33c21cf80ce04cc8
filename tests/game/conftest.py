import pytest


@pytest.fixture
def typed(monkeypatch):
    """A list of the lines that input() will return; it must be used up."""
    lines = []

    def fake_input(prompt=""):
        print(prompt)
        if not lines:
            raise EOFError
        return lines.pop(0)

    monkeypatch.setattr("builtins.input", fake_input)
    monkeypatch.setenv("COLUMNS", "80")
    yield lines
    assert lines == []
