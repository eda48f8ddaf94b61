PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test check wheel-check lowest-check model

demo: .venv/base
	$(BIN)/moodring predict examples/messages.csv

test: .venv/dev
	$(BIN)/pytest

check: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel-check: .venv/dev
	.ci/check-wheel

lowest-check: .venv/dev
	.ci/check-lowest

model: .venv/dev
	$(BIN)/python -m recipes

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/base: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	touch $@

# PyTorch goes first, at the version that the built-in model was trained with.
.venv/dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet torch==2.13.0
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@ .venv/base
