"""Who plays: our agents, Python objects and servers."""
