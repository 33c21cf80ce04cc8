def find_move(
    mine: int,
    theirs: int,
    my_lines: list[int],
    their_lines: list[int],
    symmetries: list[list[int]],
    attacking: bool,
    max_nodes: int,
    deadline: float,
) -> int | None: ...
