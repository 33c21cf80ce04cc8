"""The exact odds of random play."""
