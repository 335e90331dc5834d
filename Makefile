PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test bench

demo: .venv/installed
	@$(BIN)/fracas attack starwars --example --seed 7
	@echo
	@$(BIN)/fracas odds starwars --example
	@echo
	@echo "For the web table, run: $(BIN)/fracas serve"

# Tests start many processes. Where Python may not save bytecode, each would compile the source again.
test: .venv/installed-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m compileall -q src
	$(BIN)/pytest -n auto

bench: .venv/installed-bench
	$(BIN)/python -m benchmarks

# A wrong or half-made .venv must not be left behind, since the next run would take it for a good one.
$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Fracas needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { rm -f $@; exit 1; }

.venv/installed: pyproject.toml | $(BIN)/python
	@echo "Installing Fracas in .venv"
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@ .venv/installed
