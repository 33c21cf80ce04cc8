"""Judging what an answer's functions do."""
