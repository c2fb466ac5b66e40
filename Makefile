PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench

run: .venv/app-installed
	$(BIN)/regression-explorer

# Two workers with one BLAS thread each. They take whole files, whose tests share fixtures.
test: .venv/dev-installed
	OPENBLAS_NUM_THREADS=1 $(BIN)/python -m pytest -n 2 --dist loadfile

lint: .venv/dev-installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/dev-installed
	$(BIN)/python -m compileall -q regression_core regression_ui
	$(BIN)/python -m benchmarks $(ONLY)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/app-installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -r requirements.txt
	touch $@

.venv/dev-installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -e '.[dev]'
	touch $@ .venv/app-installed
