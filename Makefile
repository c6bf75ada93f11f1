# Every target does its own set-up. ARGS is passed on: make run ARGS="--port 9000"

BIN := .venv/bin
ARGS ?=
PYTEST := $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile
QUICK_TESTS := tests/engine/test_*.py tests/api/test_stateless.py tests/api/variants tests/store

.DEFAULT_GOAL := help
.PHONY: help run test test-quick lint format openapi bench faults setup run-setup train-setup lock

help:
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-12s %s\n", $$1, $$2 }' Makefile

run: run-setup ## Start the service
	@exec $(BIN)/spades serve $(ARGS)

test: setup ## Run the tests, on every core
	$(PYTEST) $(ARGS)

test-quick: setup ## Run the tests of the rules, the rule bots and the routes, in under a minute
	$(PYTEST) $(QUICK_TESTS) $(ARGS)

lint: setup ## Check style, types and the direction of imports
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

format: setup ## Format the code
	$(BIN)/ruff check --fix
	$(BIN)/ruff format

openapi: setup ## Regenerate openapi.yaml from the routes
	$(BIN)/python -m api.framework.openapi

bench: setup ## Measure speed; ARGS names the rows, or --help
	$(BIN)/python -m benchmarks $(ARGS)

faults: setup ## Kill and stall the service's processes 1,000 times, with games in play
	$(BIN)/python -m benchmarks.faults $(ARGS)

setup: ## Install the service, the test tools and a Redis into .venv
	@sh scripts/setup.sh test

run-setup: ## Install only what the service needs
	@sh scripts/setup.sh run

train-setup: run-setup ## Add PyTorch, to train the Sharp bot
	$(BIN)/python -m pip install --no-build-isolation --constraint requirements/run.txt --editable '.[training]'

lock: ## Bring requirements/ in line with pyproject.toml; needs uv. ARGS=--upgrade takes new releases
	$(COMPILE) --group build --group test --extra postgresql --output-file requirements/test.txt $(ARGS)
	$(COMPILE) --group build --constraint requirements/test.txt --output-file requirements/run.txt

COMPILE := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-annotate \
	--custom-compile-command "make lock"
