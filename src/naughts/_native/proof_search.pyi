from typing_extensions import disjoint_base

@disjoint_base
class Search:
    def __init__(self, lines: list[int]) -> None: ...
    def find_move(
        self,
        mine: int,
        theirs: int,
        symmetries: list[list[int]],
        bonuses: list[int],
        attacking: bool,
        within: int,
        max_nodes: int,
        deadline: float,
    ) -> int | None: ...
