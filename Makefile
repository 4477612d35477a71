PYTHON ?= python3

.PHONY: play test lint

play: .venv/.play
	@.venv/bin/salvage

test: .venv/.test
	.venv/bin/pytest -q -n auto

lint: .venv/.lint
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/.play: pyproject.toml | .venv/pyvenv.cfg
	.venv/bin/pip install --quiet --editable .
	@touch $@

.venv/.test .venv/.lint: .venv/.%: pyproject.toml | .venv/pyvenv.cfg
	.venv/bin/pip install --quiet --editable '.[$*]'
	@touch $@
