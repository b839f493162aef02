PYTHON ?= python3
BIN := .venv/bin
CAMPAIGN := PYTHONPATH=tests $(BIN)/python -m campaigns
SOURCES := $(sort $(shell find api symbolic numeric proofs experiments reports -type f -not -path '*/__pycache__/*'))
# A strict editable install links each source file, so it is redone whenever the list of files changes.
LINKED := .venv/linked-$(firstword $(shell echo $(SOURCES) | cksum))

.PHONY: report test lint bench soundness side-conditions decided false-alarms reproduce install

report: install
	$(BIN)/featproof report -o out/report

test: install
	$(BIN)/pytest -q -n 2

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy -p featproof

bench: install
	$(BIN)/python benchmarks/run.py $(ONLY)

soundness: install
	$(CAMPAIGN).soundness 10000
	$(CAMPAIGN).law_campaign

side-conditions: install
	$(CAMPAIGN).side_conditions

decided: install
	$(CAMPAIGN).decided

false-alarms: install
	$(CAMPAIGN).false_alarms

reproduce: install
	$(BIN)/featproof reproduce -o out/reproduce

install: $(LINKED)

$(LINKED): pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install -qq --disable-pip-version-check -e '.[dev]' --config-settings editable_mode=strict
	rm -f .venv/linked-*
	touch $@
