GOLANGCI_LINT_VERSION := 2.12.2

LINTER_HOME := .tools/golangci-lint-$(GOLANGCI_LINT_VERSION)
GOLANGCI_LINT ?= $(or $(shell command -v golangci-lint),$(LINTER_HOME)/bin/golangci-lint)
NODE_MODULES := clients/node_modules/.package-lock.json
VEGA_MODULES := clients/firetv/vega/node_modules/.package-lock.json
VEGA_RUN := npm --prefix clients/firetv/vega run
NPM_RUN := npm --prefix clients run

.PHONY: test bench lint chaos vega vega-bytecode vega-play generate bundle current tools project-tools go-modules system-packages

# Everything that CI runs. The steps are in a recipe to keep their order under
# -j: the later ones read the files that `current` writes.
test: tools
	$(MAKE) current
	$(MAKE) lint
	go test -race ./...
	$(NPM_RUN) test
	$(NPM_RUN) e2e
	$(MAKE) vega

# Three nodes and a Redis through 50 faults; see docs/faults.md. `test` runs a short form.
chaos:
	go test ./server/internal/chaos -run TestChaos -count 1 -v -timeout 10m -games 200 -faults 50

lint: $(GOLANGCI_LINT) $(NODE_MODULES)
	go vet ./...
	"$(GOLANGCI_LINT)" run ./...
	$(NPM_RUN) lint:proto
	$(NPM_RUN) lint
	$(NPM_RUN) typecheck

# The native Fire TV app: its types, its Hermes bytecode, and play against the server.
vega: $(VEGA_MODULES) $(NODE_MODULES)
	$(MAKE) -j2 vega-bytecode vega-play

vega-bytecode:
	$(VEGA_RUN) bundle

vega-play:
	$(VEGA_RUN) typecheck
	$(VEGA_RUN) test

# The figures of docs/performance.md. SCENARIOS=soak, say, runs only that one.
bench:
	go build -o .tools/rollroom ./server/cmd/rollroom
	go run ./server/internal/bench .tools/rollroom $(SCENARIOS)

# The Go and TypeScript code of the wire schema.
generate: $(NODE_MODULES)
	$(NPM_RUN) generate

# The browser app that the server embeds.
bundle: $(NODE_MODULES)
	$(NPM_RUN) build

# Fails if the generated code or the bundle was stale, and leaves both current.
current: $(NODE_MODULES)
	.ci/check-current sh -c '$(NPM_RUN) generate && $(NPM_RUN) build'

tools: system-packages project-tools

project-tools: $(VEGA_MODULES) go-modules $(GOLANGCI_LINT) $(NODE_MODULES)

system-packages:
	.ci/install-packages redis-server chromium

go-modules:
	go mod download

%/node_modules/.package-lock.json: %/package.json %/package-lock.json
	cd $* && npm ci --ignore-scripts
	touch $@

# conda-forge's build arrives in seconds; compiling it takes minutes.
$(LINTER_HOME)/bin/golangci-lint:
	{ command -v micromamba >/dev/null && \
		micromamba create --yes --quiet --prefix "$(CURDIR)/$(LINTER_HOME)" --channel conda-forge golangci-lint=$(GOLANGCI_LINT_VERSION); } || \
		GOBIN="$(CURDIR)/$(LINTER_HOME)/bin" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(GOLANGCI_LINT_VERSION)
