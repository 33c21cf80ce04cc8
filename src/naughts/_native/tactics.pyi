def winning_moves(
    marks: str, rows: int, cols: int, k: int, mover: str
) -> list[int]: ...
def promising_moves(
    marks: str, rows: int, cols: int, k: int, mover: str, count: int
) -> list[tuple[int, int]]: ...
def playout_points(
    marks: str,
    rows: int,
    cols: int,
    k: int,
    mover: str,
    key: int,
    block: int,
    games: int,
) -> int: ...
