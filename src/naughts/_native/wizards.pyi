def wizards(
    grades: list[str] | tuple[str, ...],
    life: list[str] | tuple[str, ...],
    sleep: list[str] | tuple[str, ...],
) -> list[str]: ...
