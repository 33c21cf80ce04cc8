from naughts._native.position import Position

def play_grid(
    position: Position,
    key: int,
    first_block: int,
    block_size: int,
    games: int,
    record: tuple[memoryview, memoryview] | None = None,
) -> list[int]: ...
def play_classic(
    key: int, first_block: int, block_size: int, games: int
) -> list[int]: ...
