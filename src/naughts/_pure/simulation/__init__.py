"""Playing and judging games in bulk."""
