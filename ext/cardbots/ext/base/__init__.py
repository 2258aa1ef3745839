"""Bit sets, chance, budgets and the stop flag."""
