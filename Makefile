PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
SCENARIO ?=
LAB ?=
BENCH ?=
AGAINST ?=
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: install demo first-release test test-real lint test-wheel bench lab lab-replay constraints

install: $(VENV)/.installed

demo: $(VENV)/.installed
	@$(BIN)/sre-bot demo $(SCENARIO)

# A clone without history goes on, and skips the upgrade tests.
first-release: $(VENV)/.installed-dev
	@-$(BIN)/python -m tests.releases

# Many tests wait for a timer, so more workers than cores is quicker.
test: first-release
	$(BIN)/pytest --quiet --numprocesses 4 --dist worksteal

test-real: first-release
	bash tests/real/install-servers
	SRE_REQUIRE_SERVERS=1 $(BIN)/pytest --quiet -m real

lint: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

test-wheel:
	PYTHON=$(PYTHON) bash tests/wheel-runs-the-demo

bench: $(VENV)/.installed-dev
	$(BIN)/python -m benchmarks $(BENCH) $(if $(AGAINST),--against $(AGAINST))

lab: $(VENV)/.installed
	PYTHON=$(PYTHON) bash lab/install
	$(BIN)/python -m lab run $(LAB)

lab-replay: $(VENV)/.installed
	bash tests/real/install-debian-packages prometheus
	$(BIN)/python -m lab replay $(LAB)

constraints: $(VENV)/.installed-dev
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --all-extras --no-header --no-annotate \
		--output-file constraints.txt pyproject.toml

# pip comes last, so an environment that failed half-way, as without python3-venv, is made again.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(None if sys.version_info >= (3, 11) else "sre-bot needs Python 3.11 or newer: run make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into $(VENV). The first time takes a minute or two."
	@$(INSTALL) --editable .
	@touch $@

$(VENV)/.installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing the test tools into $(VENV). The first time takes a minute or two."
	@$(INSTALL) --editable '.[dev]'
	@touch $@ $(VENV)/.installed
