PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALLED := .venv/installed

.PHONY: demo test lint format records bench built

demo: built
	$(BIN)/kronika demo

test: built
	$(BIN)/python -m pytest -q -n auto

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(INSTALLED)
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

records: $(INSTALLED)
	$(BIN)/python tools/catalogues.py
	$(BIN)/python tools/stored_shapes.py
	$(BIN)/python tools/surface.py
	$(BIN)/python tools/command_reference.py
	$(BIN)/python tools/sql_reference.py
	$(BIN)/python tools/monastyr_tables.py
	$(BIN)/python tools/limits_page.py

bench: built
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[bench]"
	$(BIN)/python benchmarks/run.py

built: $(INSTALLED)
	@$(BIN)/python tools/catalogues.py compile
	@$(BIN)/python -m compileall -q domain projections cli web

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[dev]"
	touch $@
