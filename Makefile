PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
PYTEST := $(BIN)/python -m pytest --numprocesses=logical --maxprocesses=4

# Otherwise each Python that the tests start would compile the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: lab edit test test-all lint notebooks catalogues site pictures mutants bench classroom marking

# Flags for JupyterLab go in ARGS: make lab ARGS="--port 9000 --no-browser"
lab: $(READY)
	$(BIN)/puzzlelib lab my-lessons $(ARGS)

edit: $(READY)
	$(BIN)/puzzlelib lab notebooks $(ARGS)

test: .venv/.marks
	$(PYTEST) -m "not slow" $(ARGS)

test-all: .venv/.marks .venv/.site
	$(PYTEST) $(ARGS)

lint: .venv/.lint .venv/.marks
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

notebooks: $(READY)
	$(BIN)/python -m tools.store_outputs $(ARGS)

catalogues: $(READY)
	$(BIN)/python -m tools.catalogues $(ARGS)

site: .venv/.site
	$(BIN)/python -m tools.site build/site $(ARGS)

mutants: $(READY)
	$(BIN)/python -m tools.mutation $(ARGS)

pictures: $(READY)
	$(BIN)/python -m tools.readme_pictures

bench: .venv/.bench .venv/.site
	$(BIN)/python -m tools.benchmark $(ARGS)

classroom: .venv/.classroom
	$(BIN)/python -m tools.classroom

marking: .venv/.marks
	$(BIN)/python -m tools.marking_trial $(ARGS)

$(READY): pyproject.toml
	$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed. Name one, as in: make lab PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[test,zh]'
	touch $@

.venv/.lint .venv/.bench .venv/.classroom .venv/.site .venv/.marks: .venv/.%: $(READY)
	$(BIN)/python -m pip install --quiet --editable '.[$*]'
	touch $@
