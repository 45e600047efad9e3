PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALLED := .venv/installed
CATALOGUE := domain/kronika/locale/pl.mo

.PHONY: demo test lint format locale

demo: $(CATALOGUE)
	$(BIN)/kronika demo

test: $(CATALOGUE)
	$(BIN)/python -m pytest -q -n auto

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(INSTALLED)
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

locale: $(INSTALLED)
	$(BIN)/python tools/catalogues.py

$(CATALOGUE): $(INSTALLED) $(wildcard locale/*/*.po)
	$(BIN)/python tools/catalogues.py compile

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt -e ".[dev]"
	touch $@
