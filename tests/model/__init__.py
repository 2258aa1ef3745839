"""A plain, slow model of both games: the oracle that the compiled rules are checked against.

It imports nothing from cardbots. Cards and moves are strings, rules are dictionaries, and
whoever drives a model does its shuffling.
"""
