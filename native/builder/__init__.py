"""Builds the C library. `python -m native.builder` writes dist/c."""
