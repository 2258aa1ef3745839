"""Private: measures agents. Its public surface is its commands, their JSON and the results file.

A `plan` numbers the games of a match or a tournament. `workers` play them (`play`) in any order,
and `runner` stores each as it ends (`results_file`), then counts them in order (`match`,
`tournament`). A game depends on the seed and its number alone, so nothing else changes a result.
"""

MOVE_TIMEOUT = 10.0
"""Seconds that an outside agent may take over a move, unless told otherwise."""
