PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
CAN_MAKE_VENV := import ensurepip, sys; assert sys.version_info >= (3, 11)

.PHONY: book test pytest lint pins

book: $(READY)
	$(BIN)/srdgen build --strict

test: lint pytest

# tests/conftest.py says in what order the files are handed out.
pytest: $(READY)
	$(BIN)/pytest --numprocesses auto --dist loadfile --no-loadscope-reorder

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
ifneq ($(shell command -v npm),)
	test node_modules -nt package-lock.json || npm ci --no-audit --no-fund
	npm run --silent lint
else
	@echo "Skipped the lint of JavaScript and CSS: npm is not installed."
endif
ifneq ($(shell command -v actionlint),)
	actionlint templates/github-pages.yml .github/workflows/tests.yml
else
	@echo "Skipped the lint of the GitHub workflows: actionlint is not installed."
endif

# After a change to the dependencies in pyproject.toml.
pins: $(READY)
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make pins" --group dev pyproject.toml -o requirements-dev.txt

# On a machine with no suitable Python, uv fetches one.
$(READY): pyproject.toml requirements-dev.txt
	if $(PYTHON) -c '$(CAN_MAKE_VENV)' 2> /dev/null; then $(PYTHON) -m venv .venv; \
	else uv venv --quiet --allow-existing --seed --python 3.14 .venv; fi
	$(BIN)/python -m pip install --quiet --constraint requirements-dev.txt uv
	$(BIN)/uv pip install --quiet --python .venv --requirement requirements-dev.txt --editable .
	touch $@
