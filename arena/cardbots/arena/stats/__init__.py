"""Turns games into estimates, tests and ratings."""
