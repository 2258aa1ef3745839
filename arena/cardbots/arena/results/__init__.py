"""What a run stores, and the reading of it."""
