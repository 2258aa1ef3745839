"""Plans games, and has workers play them."""
