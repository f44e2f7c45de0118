# Each target sets up .venv first. PYTHON must be 3.11 or newer.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
CORES ?= all

.PHONY: run test test-slurm lint bench

run: $(VENV)/.ready
	$(BIN)/causalvec run $(CORPUS) -- --cores $(CORES)

test: $(VENV)/.ready-dev
	$(BIN)/pytest -n 2 --dist loadgroup

test-slurm: $(VENV)/.ready-dev
	tests/cluster/with_slurm.sh $(BIN)/pytest -m slurm tests/cluster

lint: $(VENV)/.ready-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow/rules
	$(BIN)/snakemake --lint

bench: $(VENV)/.ready
	@test -n "$(SHARED)" || { echo "Usage: make bench SHARED=DIR [ONLY=NAME] [WORK=DIR]"; exit 2; }
	@$(BIN)/python -m benchmarks "$(SHARED)" $(if $(ONLY),--only "$(ONLY)") $(if $(WORK),--work "$(WORK)")

$(VENV)/.ready: envs/requirements.txt pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet -r envs/requirements.txt -e .
	touch $@

$(VENV)/.ready-dev: $(VENV)/.ready envs/requirements-dev.txt
	$(BIN)/pip install --quiet -r envs/requirements-dev.txt
	touch $@
