"""Speed and strength, measured. `make bench` runs them; docs/benchmarks.md has the figures."""
