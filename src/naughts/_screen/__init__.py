"""The full-screen game, on Textual, which nothing else loads."""
