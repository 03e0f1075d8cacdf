# `make run` and `make test` need only Python 3.11 or newer. `make lint` also needs Node.

PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c requirements.lock

.PHONY: run test lint lock frames

run: .venv/has-run
	$(BIN)/skyscrapers serve $(ARGS)

test: .venv/has-test
	$(BIN)/pytest $(ARGS)

lint: .venv/has-lint node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/skyscrapers makemigrations --check --dry-run
	$(BIN)/skyscrapers translations check
	npx tsc
	npx tsc --project tsconfig.worker.json
	npx biome ci --error-on-warnings

frames: .venv/has-run
	$(BIN)/python -m tests.protocol_files

lock:
	uv pip compile --quiet --universal --all-extras --no-header --no-annotate \
		--python-version 3.11 pyproject.toml --output-file requirements.lock

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-run: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) --editable .
	@touch $@

.venv/has-%: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) --editable ".[$*]"
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund
