"""The model answer serves as the mirror."""

from naughts.hw5 import open_slots, winner

__all__ = ["open_slots", "winner"]
