# Each target sets up what it needs in $(VENV). All it takes is Python 3.11+ and make.
PYTHON ?= python3
VENV ?= .venv
PEERS := $(VENV)-peers
BIN := $(VENV)/bin

.PHONY: judge test check format screenshot bench steady clean

judge: $(VENV)/.judge
	@$(BIN)/cpjudge $(ARGS)

test: $(VENV)/.test
	$(BIN)/pytest -n auto $(ARGS)

check: $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy harness solution.py tools
	for file in $$(find cases -name '*.py'); do $(BIN)/mypy --no-error-summary $$file || exit; done
	$(BIN)/lint-imports

format: $(VENV)/.lint
	$(BIN)/ruff check --fix-only --quiet .
	$(BIN)/ruff format .

screenshot: $(VENV)/.judge
	$(BIN)/python tools/screenshot.py docs/table.svg
	$(BIN)/cpjudge compare --scale --plot docs/scale.svg solution.py \
	  cases/CardDrawGame/solutions/time_limit_exceeded/tries_every_redraw.py

bench: $(VENV)/.judge $(PEERS)/.installed
	$(BIN)/python tools/bench.py $(PEERS) $(ARGS)

steady: $(VENV)/.test
	$(BIN)/python tools/steady.py $(ARGS)

clean:
	rm -rf $(VENV) $(PEERS)

$(VENV)/.created:
	@$(PYTHON) -c 'import sys; sys.exit(0 if sys.version_info >= (3, 11) else \
	  "cpjudge needs Python 3.11 or newer; name one, as in: make PYTHON=python3.12")'
	@echo "Setting up $(VENV) ..." >&2
	@$(PYTHON) -m venv $(VENV)
	@touch $@

# Only what judging imports is compiled ahead, and not all that pip installs.
$(VENV)/.judge: pyproject.toml $(VENV)/.created
	@$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-compile --editable . >&2
	@$(BIN)/python -m compileall -q -j 0 harness $(VENV)/lib/*/site-packages/rich $(VENV)/lib/*/site-packages/yaml
	@touch $@

$(VENV)/.test $(VENV)/.lint: $(VENV)/.%: pyproject.toml $(VENV)/.created
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[$*]'
	@$(BIN)/python -m compileall -q -j 0 harness
	@touch $@ $(VENV)/.judge

$(PEERS)/.installed: tools/peers.txt
	$(PYTHON) -m venv $(PEERS)
	$(PEERS)/bin/python -m pip install --quiet --disable-pip-version-check -r $<
	@touch $@
