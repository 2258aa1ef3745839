PYTHON ?= python3
BIN := .venv/bin
BUILD_INPUTS := pyproject.toml setup.py $(wildcard proto/cardbots/v1/*.proto) \
	$(wildcard $(addprefix ext/cardbots/ext/*.,pyx pxd pxi h))

.PHONY: serve test lint bench build clean

serve: build
	$(BIN)/cardbots serve $(ARGS)

test: .venv/.dev build
	$(BIN)/pytest -n 2 $(ARGS)

lint: .venv/.dev build
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/cython-lint $(wildcard $(addprefix ext/cardbots/ext/*.,pyx pxd pxi))
	$(BIN)/buf lint proto
	$(BIN)/mypy

bench: .venv/.dev build
	$(BIN)/python -m benchmarks $(ARGS)

build: .venv/.built

clean:
	rm -rf .venv build *.egg-info ext/cardbots/ext/*.so proto/cardbots/v1/*_pb2*

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.built: $(BUILD_INPUTS) | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ .venv/.built
