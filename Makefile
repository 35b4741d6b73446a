PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench faults messages screenshots pins

run: .venv/installed
	@exec $(BIN)/python manage.py serve

test: .venv/installed-dev
	$(BIN)/pytest $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/djlint templates --lint --check --quiet
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

bench: .venv/installed-dev
	cd benchmarks/baseline && npm install --silent --no-package-lock
	$(BIN)/python -m benchmarks $(ARGS)

faults: .venv/installed-dev
	@$(BIN)/python -m tests.faults $(ARGS)

messages: .venv/installed-dev
	$(BIN)/python -m tests.rig.catalogue

screenshots: .venv/installed-dev
	$(BIN)/pytest --quiet tests/screenshots.py

# Dependencies are declared in pyproject.toml; this pins them.
pins: .venv/installed-dev
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml -o requirements.txt
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate pyproject.toml --extra dev -c requirements.txt -o requirements-dev.txt

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements.txt
	@touch $@

.venv/installed-dev: requirements-dev.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	@touch $@ .venv/installed
