"""The mark for each int8 of an array, as a table for bytes.translate."""

LETTERS = b"-X" + b"?" * 253 + b"O"
