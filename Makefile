PYTHON ?= python3
BIN := .venv/bin
CYTHON := $(wildcard $(addprefix ext/cardbots/ext/*/*.,pyx pxd pxi))
BUILD_INPUTS := pyproject.toml setup.py ext/cardbots/ext/nn/builds.py $(CYTHON) \
	$(wildcard ext/cardbots/ext/*/*.h proto/cardbots/v1/*.proto)
TOOLCHAIN := $(CURDIR)/build/toolchain
CONDA ?= $(firstword $(foreach name,micromamba mamba conda,$(shell command -v $(name))))
QUICK_TESTS := $(wildcard $(addprefix tests/, \
	test_*.py cases cli released rl wire agents/test_bench.py agents/test_config.py \
	agents/test_reasons.py agents/test_search.py arena/losses arena/report arena/results \
	arena/run/test_match.py arena/tune rules/*/test_play.py rules/*/test_house_rules.py \
	rules/test_options.py rules/test_package.py rules/test_records.py rules/test_view*.py \
	server/http/test_http.py server/test_bot_service.py server/test_config.py))
export PATH := $(CURDIR)/$(BIN):$(PATH)
# The tests start hundreds of Pythons, and each would compile every module that it imports.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: serve test test-quick test-firefox test-checked test-installs dist dist-python dist-js test-dist \
	dist-c dist-c-sources test-c lint bench docs build clean

serve: $(if $(CARDBOTS_KERNEL),build,.venv/.built)
	exec $(BIN)/cardbots serve $(ARGS)

test: .venv/.dev build
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

# For use between edits. It samples every layer, and compiles only this machine's kernel again.
test-quick: .venv/.dev .venv/.built
	$(BIN)/pytest -n 2 --dist loadfile $(QUICK_TESTS) $(ARGS)

test-firefox: .venv/.dev build
	$(BIN)/pytest -n 2 --dist loadfile tests/server/page --browser firefox $(ARGS)

# The generated views once more, on a core that stops at any index out of bounds.
test-checked: .venv/.dev build
	CARDBOTS_CHECKED=1 CARDBOTS_BUILDS=plain,fastest \
		$(BIN)/pip install --quiet --no-deps --upgrade --target build/checked/site .
	for kernel in plain fastest; do \
		CARDBOTS_KERNEL=$$kernel PYTHONPATH=build/checked/site $(BIN)/pytest -n 2 \
			tests/ext/checked_build.py tests/rules/test_fuzz.py tests/rules/test_lenient.py || exit; \
	done

# Builds the committed code from its git URL, with clang and for ARM.
test-installs: .venv/.dev build
	$(BIN)/pytest -n 2 tests/installs.py

dist: dist-python dist-js dist-c

# With no flags, `build` makes the sdist and then builds the wheel out of that.
dist-python: .venv/.packaging
	rm -rf build/wheel dist/*.whl dist/*.tar.gz
	$(BIN)/python -m build --quiet --outdir build/wheel
	$(BIN)/auditwheel repair --wheel-dir dist build/wheel/*.whl
	mv build/wheel/*.tar.gz dist

# The npm tarball and the static page.
dist-js: build/toolchain/.ready dist-c-sources
	rm -f dist/*.tgz
	PATH="$(TOOLCHAIN)/bin:$$PATH" python -m npm.builder

# The C library, built by CMake out of its source archive.
dist-c: .venv/.built .venv/.cython
	$(BIN)/python -m native.builder

dist-c-sources: .venv/.built .venv/.cython
	$(BIN)/python -m native.builder --sources

# It also builds that archive for ARM, and with sanitizers.
test-c: .venv/.dev build dist-c build/dart/.ready
	PATH="$$PATH:$(CURDIR)/build/dart/bin" $(BIN)/pytest -n 2 --dist loadfile tests/native $(ARGS)

# Tests what `make dist` left in dist/.
test-dist: .venv/.dev build
	$(BIN)/pytest -n 2 --dist loadfile tests/packages $(ARGS)

lint: .venv/.dev .venv/.train build
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/cython-lint $(CYTHON) native/core/*
	$(BIN)/buf lint proto
	for api in tests/released/*/api.binpb; do $(BIN)/buf breaking proto --against $$api || exit; done
	$(BIN)/mypy
	@# import-linter wants the package in one folder.
	rm -rf build/imports && mkdir -p build/imports && cp -R */cardbots build/imports
	cd build/imports && lint-imports --no-logo --no-cache ../../pyproject.toml

bench: .venv/.dev build
	$(BIN)/python -m benchmarks $(ARGS)

# Rewrites the docs' tables of options and settings.
docs: .venv/.built
	$(BIN)/python docs/tables.py

# With the kernels for every kind of processor.
build: .venv/.every-kernel

clean:
	rm -rf .venv build dist npm/node_modules *.egg-info ext/cardbots/ext/*/*.so proto/cardbots/v1/*_pb2*

$(BIN)/python:
	@echo 'Making a Python environment in .venv.'
	$(PYTHON) -m venv .venv

# Most of the bytecode that pip would make is never imported. Unlike --no-compile, the variable also
# reaches the pip that installs the build tools.
.venv/.built: $(BUILD_INPUTS) | $(BIN)/python
	@echo 'Installing the libraries and compiling the engine for this machine.'
	@echo 'The first time takes a minute or two, and prints nothing more until it is done.'
	@rm -f .venv/.every-kernel
	CARDBOTS_BUILDS=$(or $(CARDBOTS_BUILDS),fastest) PIP_COMPILE=0 $(BIN)/pip install --quiet --editable .
	@touch $@
	@echo 'Built.'

# What is compiled already is kept, so after `make serve` these add only the other kernels.
.venv/.every-kernel: $(BUILD_INPUTS) | $(BIN)/python
	@echo 'Compiling the engine for every kind of processor. This can take two minutes.'
	CARDBOTS_BUILDS= $(BIN)/pip install --quiet --editable .
	@touch $@ .venv/.built

.venv/.dev: pyproject.toml | $(BIN)/python
	@echo 'Installing the test tools and compiling every kernel. This can take a few minutes.'
	CARDBOTS_BUILDS= $(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@ .venv/.built .venv/.every-kernel

.venv/.packaging: | $(BIN)/python
	$(BIN)/pip install --quiet auditwheel 'build>=1.4' patchelf
	touch $@

# native/builder/extract.py reads what this version writes.
.venv/.cython: | $(BIN)/python
	$(BIN)/pip install --quiet Cython==3.3.2
	touch $@

# Its Python and Emscripten must be those of the Pyodide in npm/package.json.
build/toolchain/.ready: npm/requirements.txt npm/package-lock.json
	$(if $(CONDA),,$(error The WebAssembly build needs micromamba, mamba or conda on PATH))
	rm -rf "$(TOOLCHAIN)" build/npm
	$(CONDA) create --yes --quiet --prefix "$(TOOLCHAIN)" --override-channels --channel conda-forge \
		emscripten=4.0.9 pip python=3.13
	"$(TOOLCHAIN)/bin/pip" install --quiet --no-compile --requirement npm/requirements.txt
	cd npm && PATH="$(TOOLCHAIN)/bin:$$PATH" npm ci --no-audit --no-fund
	touch $@

build/dart/.ready:
	$(if $(CONDA),,$(error The Dart example's test needs micromamba, mamba or conda on PATH))
	rm -rf build/dart
	$(CONDA) create --yes --quiet --prefix "$(CURDIR)/build/dart" --override-channels \
		--channel conda-forge dart-sdk=3.12
	touch $@

# Large, so `make test` does without it and skips the training tests.
.venv/.train: | $(BIN)/python
	$(BIN)/pip install --quiet --no-compile torch==2.13.0
	touch $@
