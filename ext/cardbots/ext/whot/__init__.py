"""Whot: its rules, and all that the searches need to play it."""
