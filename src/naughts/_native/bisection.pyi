from naughts._native.position import Position

def play_grid(
    position: Position, key: int, first_block: int, block_size: int, games: int
) -> list[int]: ...
