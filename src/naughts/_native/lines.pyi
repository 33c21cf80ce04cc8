from naughts._native.position import Position

def find_lines(
    position: Position, mark: str, possible: bool
) -> list[tuple[int, int]]: ...
