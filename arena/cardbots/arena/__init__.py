"""Private: measures agents. Its public surface is its commands, their JSON and the results file.

`run` numbers the games between some `entrants`, and has workers play them in any order. Each is
stored as it ends (`results`), then counted in order (`stats`) for a `report`. A game depends on
the seed and its number alone, so nothing else changes a result.
"""

MOVE_TIMEOUT = 10.0
"""Seconds that an outside agent may take over a move, unless told otherwise."""

MOST_FORFEITS = 10.0
"""The percentage of its moves that an agent may forfeit, unless told otherwise."""
