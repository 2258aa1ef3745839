"""Private: trains the networks by self-play. Needs the `train` extra."""
