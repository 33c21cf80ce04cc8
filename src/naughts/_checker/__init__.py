"""Holding a student's hw5.py to the assignment. Each folder is a step."""
