PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
TESTS ?= -n 2
CAMPAIGN := PYTHONPATH=tests $(BIN)/python -m campaigns
SOURCES := $(sort $(shell find api symbolic numeric proofs experiments reports -type f -not -path '*/__pycache__/*'))
# A strict editable install links each source file, so it is redone whenever the list of files changes.
LINKED := $(VENV)/linked-$(firstword $(shell echo $(SOURCES) | cksum))

.PHONY: report test test-lowest lint bench soundness side-conditions decided telling coq false-alarms select-noise reproduce install

report: install
	$(BIN)/featproof report -o out/report

test: install
	$(BIN)/pytest -q $(TESTS)

# The same tests in an environment of their own, with each required library at its lower bound.
test-lowest:
	mkdir -p .venv-lowest
	sed -nE '/^dependencies/,/^]/ s/ *"(.+)>=([0-9.]+).*/\1==\2/p' pyproject.toml > .venv-lowest/pins.txt
	$(MAKE) test VENV=.venv-lowest PINS='-c .venv-lowest/pins.txt'

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy -p featproof

bench: install
	$(BIN)/python benchmarks/run.py $(ONLY)

soundness: install
	$(CAMPAIGN).soundness 10000
	$(CAMPAIGN).random_steps 2000
	$(CAMPAIGN).any_size 1000
	$(CAMPAIGN).sum_steps 1500
	$(CAMPAIGN).random_variables 1000
	$(CAMPAIGN).shuffled_labels 600
	$(CAMPAIGN).shuffling_steps 1500
	$(CAMPAIGN).law_campaign
	$(CAMPAIGN).spellings 100000
	$(CAMPAIGN).form_spellings 5000

side-conditions: install
	$(CAMPAIGN).side_conditions

decided: install
	$(CAMPAIGN).decided

telling: install
	$(CAMPAIGN).telling $(OPTIONS)

coq: install
	$(CAMPAIGN).coq $(OPTIONS)

false-alarms: install
	$(CAMPAIGN).false_alarms

select-noise: install
	$(CAMPAIGN).select_noise

reproduce: install
	$(BIN)/featproof reproduce -o out/reproduce

install: $(LINKED)

$(LINKED): pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install -qq --disable-pip-version-check -e '.[dev]' --config-settings editable_mode=strict $(PINS)
	rm -f $(VENV)/linked-*
	touch $@
