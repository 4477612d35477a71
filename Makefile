PYTHON ?= python3

# Each of these files marks an install that finished.
INSTALLS = .venv/.play .venv/.test .venv/.lint
CHECK_VERSION = import sys; sys.version_info >= (3, 11) or sys.exit( \
	"SALVAGE needs Python 3.11 or later, but $(PYTHON) is %d.%d. Name a newer one, as in: make play PYTHON=python3.11" \
	% sys.version_info[:2])

.PHONY: play test lint
.NOTPARALLEL:

play: .venv/.play
	@.venv/bin/salvage

test: .venv/.test
	.venv/bin/pytest -q -n auto --dist worksteal

lint: .venv/.lint
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/mypy --platform win32 --cache-dir .mypy_cache/win32
	.venv/bin/lint-imports

.venv/.test: EXTRA = [test]
.venv/.lint: EXTRA = [lint]

# The environment is made afresh unless an install finished in it and its Python is still there.
$(INSTALLS): pyproject.toml .venv/bin/python
	@if [ -z "$(wildcard $(INSTALLS))" ] || [ ! -x .venv/bin/python ]; then \
		$(PYTHON) -c '$(CHECK_VERSION)' && $(PYTHON) -m venv --clear .venv; \
	fi
	.venv/bin/python -m pip install --quiet --editable '.$(EXTRA)'
	@touch $@

.venv/bin/python:
