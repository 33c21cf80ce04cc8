"""The five functions of the assignment."""
