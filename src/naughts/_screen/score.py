"""The score, which follows each player from one side to the other."""

from collections import Counter
from dataclasses import dataclass, field

from textual.content import Content

from naughts._match import HUMAN
from naughts._screen import palette
from naughts._terminal import wording


@dataclass
class Score:
    names: dict[str, str]  # By the side that each has now, as are the results.
    results: Counter[str] = field(default_factory=Counter)

    @classmethod
    def between(cls, players: dict[str, str]) -> "Score":
        x, o = (wording.player(players[side]).title() for side in "XO")
        if x == o:
            name = "Player" if players["X"] == HUMAN else x
            first, second = "AB" if name[-1].isdigit() else "12"
            return cls({"X": f"{name} {first}", "O": f"{name} {second}"})
        names = {"X": x, "O": o}
        return cls({s: "You" if p == HUMAN else names[s] for s, p in players.items()})

    def with_result(self, result: str) -> "Score":
        return Score(self.names, self.results + Counter([result]))

    def swapped(self) -> "Score":
        names, results = self.names, self.results
        return Score(
            {"X": names["O"], "O": names["X"]},
            Counter(X=results["O"], O=results["X"], D=results["D"]),
        )

    def as_text(self) -> Content:
        lines = [
            Content.assemble(
                (side, style), f" {self.names[side]:11}{self.results[side]:3}"
            )
            for side, style in palette.MARKS.items()
        ]
        draws = Content.styled(f"  {'Draws':11}{self.results['D']:3}", "$faint")
        return Content("\n").join([*lines, draws])
