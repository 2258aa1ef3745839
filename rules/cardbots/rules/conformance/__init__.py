"""The conformance vectors: playthroughs that show every preset and option at work."""
