"""Reading a board, however it is written."""
