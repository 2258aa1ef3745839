PYTHON ?= python3
BIN := .venv/bin
CYTHON := $(wildcard $(addprefix ext/cardbots/ext/*/*.,pyx pxd pxi))
BUILD_INPUTS := pyproject.toml setup.py $(CYTHON) \
	$(wildcard ext/cardbots/ext/*/*.h proto/cardbots/v1/*.proto)
TOOLCHAIN := $(CURDIR)/build/toolchain
CONDA ?= $(firstword $(foreach name,micromamba mamba conda,$(shell command -v $(name))))
FASTEST = $$($(BIN)/python -c 'from cardbots.ext.nn.processor import RUNNABLE; print(RUNNABLE[0])')
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: serve test test-firefox test-checked test-installs dist dist-python dist-js test-dist \
	lint bench docs build clean

serve: build
	exec $(BIN)/cardbots serve $(ARGS)

test: .venv/.dev build
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

test-firefox: .venv/.dev build
	$(BIN)/pytest -n 2 --dist loadfile tests/server/page --browser firefox $(ARGS)

# The generated views once more, on a core that stops at any index out of bounds.
test-checked: .venv/.dev build
	CARDBOTS_CHECKED=1 CARDBOTS_BUILDS=plain,$(FASTEST) \
		$(BIN)/pip install --quiet --no-deps --upgrade --target build/checked/site .
	for kernel in plain fastest; do \
		CARDBOTS_KERNEL=$$kernel PYTHONPATH=build/checked/site $(BIN)/pytest -n 2 \
			tests/ext/checked_build.py tests/rules/test_fuzz.py tests/rules/test_lenient.py || exit; \
	done

# Builds the committed code from its git URL, with clang and for ARM.
test-installs: .venv/.dev build
	$(BIN)/pytest -n 2 tests/installs.py

dist: dist-python dist-js

# With no flags, `build` makes the sdist and then builds the wheel out of that.
dist-python: .venv/.packaging
	rm -rf build/wheel dist/*.whl dist/*.tar.gz
	$(BIN)/python -m build --quiet --outdir build/wheel
	$(BIN)/auditwheel repair --wheel-dir dist build/wheel/*.whl
	mv build/wheel/*.tar.gz dist

# The npm tarball and the static page.
dist-js: build/toolchain/.ready
	rm -f dist/*.tgz
	PATH="$(TOOLCHAIN)/bin:$$PATH" python -m npm.builder

# Tests what `make dist` left in dist/.
test-dist: .venv/.dev build
	$(BIN)/pytest -n 2 --dist loadfile tests/packages $(ARGS)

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
	rm -rf .venv build dist npm/node_modules *.egg-info ext/cardbots/ext/*/*.so proto/cardbots/v1/*_pb2*

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.built: $(BUILD_INPUTS) | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ .venv/.built

.venv/.packaging: | $(BIN)/python
	$(BIN)/pip install --quiet auditwheel 'build>=1.4' patchelf
	touch $@

# Its Python and Emscripten must be those of the Pyodide in npm/package.json.
build/toolchain/.ready: npm/requirements.txt npm/package-lock.json
	$(if $(CONDA),,$(error The WebAssembly build needs micromamba, mamba or conda on PATH))
	rm -rf "$(TOOLCHAIN)" build/npm
	$(CONDA) create --yes --quiet --prefix "$(TOOLCHAIN)" --override-channels --channel conda-forge \
		emscripten=4.0.9 pip python=3.13
	"$(TOOLCHAIN)/bin/pip" install --quiet --requirement npm/requirements.txt
	cd npm && PATH="$(TOOLCHAIN)/bin:$$PATH" npm ci --no-audit --no-fund
	touch $@

# Large, so `make test` does without it and skips the training tests.
.venv/.train: | $(BIN)/python
	$(BIN)/pip install --quiet torch==2.13.0
	touch $@
