ifeq ($(OS),Windows_NT)
PYTHON ?= python
BIN := .venv/Scripts
else
PYTHON ?= python3
BIN := .venv/bin
endif

.PHONY: install run test test-fast lint docs lock

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	test -d $(BIN) || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install $(PIP_FLAGS) --constraint constraints.txt --editable ".[dev]"
	touch $@

run: install
	$(BIN)/explainer $(ARGS)

test: install
	$(BIN)/pytest $(ARGS)

# With no hub and an empty model cache, a test that needs a download fails rather than waits.
test-fast: install
	HF_HUB_OFFLINE=1 HF_HOME=.pytest_cache/no-models $(BIN)/pytest -m "not slow" $(ARGS)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: install
	$(BIN)/python docs/make_reference.py

lock:
	{ echo '# The tested versions, which `make install` holds pip to. Rewrite with `make lock`.'; \
	  $(BIN)/python -m pip freeze --exclude-editable | sed 's/+cpu$$//'; } > constraints.txt
