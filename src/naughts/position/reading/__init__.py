"""Reading a board, however it is written. docs/positions.md lists the forms."""
