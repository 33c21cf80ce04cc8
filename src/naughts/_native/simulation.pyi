def play_grid(
    marks: str,
    rows: int,
    cols: int,
    k: int,
    mover: str,
    key: int,
    first_block: int,
    block_size: int,
    games: int,
) -> list[int]: ...
def play_classic(
    key: int, first_block: int, block_size: int, games: int
) -> list[int]: ...
