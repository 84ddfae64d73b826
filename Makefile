PREFIX ?= /usr/local
SWIFT_FLAGS ?=
BINARY := .build/release/transit
SWIFT_CODE := Package.swift Sources Tests
ASSETS := Sources/TransitHTML/Assets
EXTENSION := Sources/VSCodeExtension
SCRIPTS := Sources/TransitCLI/Completion/Scripts
SHELL_CODE := .ci/package .ci/require .ci/run $(wildcard examples/*.sh Tests/Simulation/*.sh Tests/EndToEndTests/Harness/*.sh) $(SCRIPTS)/transit.bash

# Each of these makes the program start sooner; docs/performance.md says by how much. It then also runs without a toolchain.
ifeq ($(shell uname -s),Linux)
STATIC_CXX := .build/static/libstdc++.a
LINK_FLAGS := --static-swift-stdlib -Xlinker -L$(CURDIR)/$(dir $(STATIC_CXX)) -Xlinker --as-needed \
  -Xswiftc -Xclang-linker -Xswiftc -static-libgcc -Xswiftc -Xclang-linker -Xswiftc -no-pie
endif

.DEFAULT_GOAL := help
.PHONY: help demo build test test-quick soak fuzz bench lint format record install uninstall package clean libraries clients

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-12s%s\n", $$1, $$2 }' Makefile

demo: build ## Build, then show a board from a temporary copy of examples
	@examples/demo.sh $(BINARY)

build: libraries $(STATIC_CXX) ## Build the release binary, .build/release/transit
	swift build -c release --product transit $(LINK_FLAGS) $(SWIFT_FLAGS)

test: libraries clients ## Run all tests
	swift test $(SWIFT_FLAGS)

test-quick: libraries ## Run the in-process tests, which need only what the build needs
	swift test --filter '^(Unit|Service)Tests\.' $(SWIFT_FLAGS)

soak: build clients ## Simulate 70,000 random operations in three clones and 1,000 over a bridge, and race for claims
	PATH=$(CURDIR)/$(dir $(BINARY)):$$PATH:$(CURDIR)/.build/conda/bin python3 -B Tests/Bridge/simulate.py
	python3 -B Tests/Simulation/simulate.py $(BINARY) $(SIMULATION)
	python3 -B Tests/Simulation/simulate.py $(BINARY) --placement branch --seeds 20 $(SIMULATION)
	python3 -B Tests/Simulation/simulate.py $(BINARY) --placement migrating --seeds 20 $(SIMULATION)
	Tests/Simulation/older-release.sh $(BINARY)
	FULL_SIZE=1 TRANSIT_BINARY=$(CURDIR)/$(BINARY) swift test --filter ClaimRaceTests $(SWIFT_FLAGS)

fuzz: libraries ## Feed the reader, the editor and the merge 200,000 mutated files, and the parser as many queries
	FUZZ_ROUNDS=200000 swift test --filter MutationTests $(SWIFT_FLAGS)

bench: build ## Time the commands against git, Taskwarrior and Fossil
	@.ci/require bench-tools
	@$(MAKE) --no-print-directory --silent .build/clients/browser/ready
	.build/clients/browser/bin/python -B Tests/Benchmark/bench.py $(BINARY) $(PARTS)

lint: ## Check the modules' imports, JavaScript's types, and the style of all Swift, shell, Python, JavaScript and HTML
	@.ci/require swift linters
	swift format lint --strict --recursive --parallel $(SWIFT_CODE)
	shellcheck $(SHELL_CODE)
	zsh -n $(SCRIPTS)/transit.zsh
	fish --no-execute $(SCRIPTS)/transit.fish
	flake8 --max-line-length 110 Tests .ci/check-imports
	.ci/check-imports
	NODE_PATH=/usr/share/nodejs eslint --format unix $(ASSETS) $(EXTENSION) Tests/Clients Tests/Benchmark
	tsc --project $(EXTENSION)
	tsc --project $(ASSETS)/apps
	tsc --project $(ASSETS)/page
	tidy -quiet -errors $(ASSETS)/*.html $(ASSETS)/page/*.html

format: ## Reformat the Swift code
	swift format --in-place --recursive --parallel $(SWIFT_CODE)

record: libraries clients ## Rewrite transcripts, snapshots and docs/commands.md; fails if any changed
	RECORD=1 swift test $(SWIFT_FLAGS)

# Under sudo, Swift is rarely on the PATH, and a build would leave files that belong to root.
install: $(if $(SUDO_USER),,build) ## Install the program, its man page and completions under PREFIX (default /usr/local)
	.ci/package install $(BINARY) "$(DESTDIR)$(PREFIX)"

uninstall: ## Remove them again
	.ci/package uninstall "$(DESTDIR)$(PREFIX)"

package: build ## Make a Debian package, a tarball and the VS Code extension in .build/packages
	@.ci/require packaging
	@.ci/package build $(BINARY) .build/packages

clean: ## Remove the build folder
	rm -rf .build

libraries:
	@.ci/require swift libraries

# Swift asks for -lstdc++, and the linker takes the archive only from a folder that lacks the shared library.
.build/static/libstdc++.a:
	mkdir -p $(@D)
	ln -sf "$$(clang -print-file-name=libstdc++.a)" $@

# The outside programs that the tests use as clients, each in a Python environment of its own.
CLIENT_mcp1 := mcp==1.30.0
CLIENT_mcp2 := mcp==2.4.1
CLIENT_lsp := pytest-lsp==1.0.1
CLIENT_browser := playwright==1.66.1 axe-playwright-python==0.1.8
# With a later hishel, githubkit cannot be imported.
CLIENT_github := githubkit==0.16.1 hishel==1.4.0

clients:
	@.ci/require test-tools packaging
	@$(MAKE) --no-print-directory --silent $(foreach name,mcp1 mcp2 lsp browser github,.build/clients/$(name)/ready)
	@if command -v micromamba >/dev/null; then $(MAKE) --no-print-directory --silent .build/conda/ready; fi

.build/clients/%/ready: Makefile
	echo "Installing $(CLIENT_$*) for the tests"
	python3 -m venv $(@D)
	$(@D)/bin/pip install --quiet $(CLIENT_$*)
	touch $@

# Programs that are newer than Debian's, or not in it. Without micromamba, the tests that need them are skipped.
.build/conda/ready: Makefile
	echo "Installing a current git, jj, Neovim and Gitea for the tests"
	rm -rf $(@D)
	micromamba create --yes --quiet --prefix $(CURDIR)/$(@D) --override-channels --channel conda-forge 'git>=2.45' jujutsu gitea nvim
	touch $@
