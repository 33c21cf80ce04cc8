from naughts._native.position import Position

def play_grid(
    position: Position,
    levels: tuple[int, int],
    key: int,
    first_block: int,
    block_size: int,
    games: int,
    record: tuple[memoryview, memoryview] | None = None,
) -> list[int]: ...
