# `make run` and `make test` need only Python 3.11 or later. ARGS="--port 8080" passes options on.

PYTHON ?= $(shell for name in python3 python python3.14 python3.13 python3.12 python3.11; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$name && break; done)
BIN = .venv/bin
PIP = $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: run test quick install lint lowest benchmark lock

run: .venv/running
	$(BIN)/python manage.py serve $(ARGS)

test: install
	$(BIN)/python -m pytest --numprocesses $(WORKERS) --dist worksteal $(ARGS)
# One more than the cores, since a test often waits for its browser or server.
WORKERS = $(shell $(BIN)/python -c 'import os; print(min(4, os.cpu_count() + 1))')

# The rules, and whatever else needs no server, browser or search.
quick: install
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 -m "not slow" $(QUICK) $(ARGS)
QUICK = tests/engine tests/accounts tests/contests tests/play tests/daily tests/races tests/players

install: .venv/testing node_modules/.package-lock.json

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint
	npm run --silent types
	npm run --silent build -- --check

# Again with each dependency at the lowest release that pyproject.toml admits.
lowest: install
	$(PYTHON) -m venv $(LOWEST)
	sed -nE 's/^    "([a-z0-9-]+)(\[.*\])?>=([0-9.]+).*/\1==\3/p' pyproject.toml > $(LOWEST)/pins.txt
	$(PIP:$(BIN)/%=$(LOWEST)/bin/%) --constraint $(LOWEST)/pins.txt --editable ".[dev]"
	$(LOWEST)/bin/python -m pytest --numprocesses $(WORKERS) --dist worksteal $(SAMPLE) $(ARGS)
LOWEST = .venv/lowest
# Between them, these use every dependency.
SAMPLE = tests/accounts tests/races/test_ratings.py tests/words/test_language.py \
	tests/engine/test_records.py tests/cluster/test_two_processes.py \
	$(addprefix tests/hosting/test_,serving.py observing.py servers.py streaming.py addresses.py) \
	tests/hosting/test_backups.py::test_a_site_moves_from_sqlite_to_postgresql_row_for_row \
	tests/core/test_progress.py tests/coach/test_workers.py tests/reminders

benchmark: install
	$(BIN)/python -m benchmarks.server $(ARGS)

# Needs uv.
lock:
	uv pip compile $(LOCKING) -o requirements.lock
	uv pip compile $(LOCKING) -o requirements-dev.lock --extra dev -c requirements.lock
LOCKING = pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Rouge et Noir needs Python 3.11 or later. Get it from" \
		"https://www.python.org/downloads/, or name yours: make run PYTHON=/path/to/python"; exit 1; }
	@$(PYTHON) -m venv .venv || { echo "Python could not make a virtual environment." \
		"On Debian or Ubuntu: sudo apt install python3-venv"; exit 1; }

.venv/running: requirements.lock pyproject.toml | $(BIN)/pip
	@echo "Installing into .venv. This takes a minute, once."
	$(PIP) --requirement requirements.lock
	$(PIP) --no-deps --editable .
	@touch $@

.venv/testing: requirements-dev.lock .venv/running
	$(PIP) --requirement requirements-dev.lock
	@touch $@

# Optional: without Node.js, the tests that need it skip and say so.
node_modules/.package-lock.json: package-lock.json
	@if command -v npm >/dev/null; then npm ci --no-audit --no-fund; fi
