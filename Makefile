# Each target first installs what it needs into .venv. Only Python 3.11 to 3.14 is required.

NEW_ENOUGH = -c "import sys; sys.exit(sys.version_info < (3, 11))"
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$python $(NEW_ENOUGH) 2>/dev/null && echo $$python && break; done)
VENV ?= .venv
BIN = $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL = "$(BIN)/python" -m pip install --quiet --disable-pip-version-check --editable

.PHONY: run setup doctor test test-all check check-page pictures template wheel

run: $(VENV)/has-tute
	@exec "$(BIN)/tute"

setup doctor: $(VENV)/has-tute
	@"$(BIN)/tute" $@

test test-all: $(VENV)/has-test
	"$(BIN)/python" -m pytest -q -rs -n auto --maxprocesses 4 --dist worksteal \
		$(if $(filter test-all,$@),--all) $(ARGS)

check: $(VENV)/has-test $(VENV)/has-check
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	"$(BIN)/lint-imports"

# The live table's JavaScript. Only this needs Node.
check-page:
	npm install --no-package-lock --no-audit --no-fund --silent
	npm run --silent check

template: $(VENV)/has-test
	"$(BIN)/python" -m tests.rigs.messages

pictures: $(VENV)/has-test
	"$(BIN)/python" -m docs.make_pictures
	"$(BIN)/python" -m docs.make_animation

wheel: $(VENV)/has-tute
	"$(BIN)/python" -m pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir dist .

$(VENV)/has-tute: pyproject.toml
	@test -n "$(PYTHON)" && "$(PYTHON)" $(NEW_ENOUGH) || \
		{ echo "Tute needs Python 3.11 to 3.14: https://www.python.org/downloads/"; exit 1; }
	@echo "Installing Tute into $(VENV). This takes a minute, once."
	@"$(BIN)/python" -m pip --version >/dev/null 2>&1 || "$(PYTHON)" -m venv "$(VENV)" >/dev/null 2>&1 || \
		{ "$(PYTHON)" -m venv --without-pip "$(VENV)" && \
		  "$(PYTHON)" -m pip --python "$(BIN)/python" install --quiet pip; } || \
		{ echo "This Python can't make a virtual environment. Try: sudo apt install python3-venv"; exit 1; }
	@$(INSTALL) .
	@touch "$@"

$(VENV)/has-test $(VENV)/has-check: $(VENV)/has-%: $(VENV)/has-tute
	@echo "Installing the $* tools."
	@$(INSTALL) ".[$*]"
	@touch "$@"
