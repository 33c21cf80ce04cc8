from naughts._native.position import Position

def choose_move(
    position: Position, key: int, slots: int, max_nodes: int, deadline: float
) -> tuple[int | None, int]: ...
def short_games(
    position: Position, cells: list[int], deadline: float
) -> dict[int, int]: ...
