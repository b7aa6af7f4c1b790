# Every target sets up what it needs under .venv/ and node_modules/.
# Pass options on with ARGS: `make run ARGS="--port 9000"`, `make test ARGS=tests/engine`.

RECENT := import sys; sys.exit(sys.version_info < (3, 11))
PYTHON ?= $(shell for p in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$p -c '$(RECENT)' 2>/dev/null && echo $$p && break; done)
BIN := .venv/bin
# A service is several processes, and each would compile every module again.
unexport PYTHONDONTWRITEBYTECODE
PRETTIER := npx --no-install prettier --log-level warn 'service/**/static/**/*.{js,css,html}'

# uv is many times faster; pip is the fallback because it reads a mirror from pip.conf.
install = $(BIN)/uv pip install --quiet $(2) --python $(BIN)/python \
	-c constraints.txt -e '$(1)' \
	|| $(BIN)/python -m pip install --quiet -c constraints.txt -e '$(1)'

.PHONY: run test test-all lint format contract install constraints clean node-tools

run: export FOURCURES_DATA ?= data
run: .venv/.runtime
	@exec $(BIN)/fourcures serve $(ARGS)

# Three processes keep even two cores busy, since many tests wait for servers.
test: install
	$(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder $(ARGS)

# With the tests that are marked `long`.
test-all: override ARGS += -m ""
test-all: test

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	@if [ -d node_modules ] || [ -n "$$CI" ]; then echo tsc; npx --no-install tsc -p .; fi
	@if [ -d node_modules ] || [ -n "$$CI" ]; then $(PRETTIER) --check; fi

format: .venv/.dev
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .
	@if [ -d node_modules ]; then $(PRETTIER) --write; fi

contract: .venv/.dev
	$(BIN)/python -m fourcures_service.api.contract > .venv/openapi.yaml
	mv .venv/openapi.yaml openapi.yaml

install: .venv/.dev node-tools

# Pins the newest versions that pyproject.toml allows.
constraints: .venv/.created
	$(BIN)/uv pip compile pyproject.toml --extra dev --python-version 3.11 --upgrade --quiet \
		--no-annotate --custom-compile-command 'make constraints' -o constraints.txt

# Leaves data/, which holds the games.
clean:
	rm -rf .venv node_modules dist .*_cache .hypothesis

.venv/.created:
	@[ -n "$(PYTHON)" ] || { echo "Four Cures needs Python 3.11 or later on PATH." >&2; exit 1; }
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt uv
	@touch $@

.venv/.runtime: .venv/.created pyproject.toml constraints.txt
	@echo "Installing Four Cures into .venv ..."
	@$(call install,.,--compile-bytecode)
	@touch $@

# The checks import little of what this installs, so it is compiled as they go.
.venv/.dev: .venv/.created pyproject.toml constraints.txt
	@echo "Installing Four Cures and its development tools into .venv ..."
	@$(call install,.[dev])
	@touch $@ .venv/.runtime

ifneq ($(shell command -v npm),)
node-tools: node_modules/.installed
else
node-tools:
	@echo "npm is not on PATH: the checks that need Node.js will be skipped."
endif

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund --ignore-scripts --loglevel error
	@touch $@
