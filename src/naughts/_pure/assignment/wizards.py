"""The model answer serves as the mirror."""

from naughts.hw5 import wizards

__all__ = ["wizards"]
