"""Searches an agent's settings."""
