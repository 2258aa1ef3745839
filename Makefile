PYTHON ?= python3
BIN := .venv/bin
CYTHON := $(wildcard $(addprefix ext/cardbots/ext/*/*.,pyx pxd pxi))
BUILD_INPUTS := pyproject.toml setup.py $(CYTHON) \
	$(wildcard ext/cardbots/ext/*/*.h proto/cardbots/v1/*.proto)
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: serve test test-checked test-installs lint bench docs build clean

serve: build
	exec $(BIN)/cardbots serve $(ARGS)

test: .venv/.dev build
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

# The generated views once more, on a core that stops at any index out of bounds.
test-checked: .venv/.dev build
	CARDBOTS_CHECKED=1 $(BIN)/pip install --quiet --no-deps --upgrade --target build/checked/site .
	for kernel in plain fastest; do \
		CARDBOTS_KERNEL=$$kernel PYTHONPATH=build/checked/site $(BIN)/pytest -n 2 \
			tests/ext/checked_build.py tests/rules/test_fuzz.py tests/rules/test_lenient.py || exit; \
	done

# Builds the committed code as a wheel from the sdist, and from a git URL, and serves from each.
test-installs: .venv/.dev build
	$(BIN)/pytest -n 2 tests/installs.py

lint: .venv/.dev .venv/.train build
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/cython-lint $(CYTHON)
	$(BIN)/buf lint proto
	for api in tests/released/*/api.binpb; do $(BIN)/buf breaking proto --against $$api || exit; done
	$(BIN)/mypy
	@# import-linter wants the package in one folder.
	rm -rf build/imports && mkdir -p build/imports && cp -R */cardbots build/imports
	cd build/imports && lint-imports --no-logo --no-cache ../../pyproject.toml

bench: .venv/.dev build
	$(BIN)/python -m benchmarks $(ARGS)

# Rewrites the docs' tables of options and settings.
docs: build
	$(BIN)/python docs/tables.py

build: .venv/.built

clean:
	rm -rf .venv build *.egg-info ext/cardbots/ext/*/*.so proto/cardbots/v1/*_pb2*

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.built: $(BUILD_INPUTS) | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ .venv/.built

# Large, so `make test` does without it and skips the training tests.
.venv/.train: | $(BIN)/python
	$(BIN)/pip install --quiet torch==2.13.0
	touch $@
