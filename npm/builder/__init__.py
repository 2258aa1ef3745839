"""Builds the npm package and the static page. `make dist` runs it, with the toolchain's Python."""
