GOLANGCI_LINT_VERSION := 2.12.2
APIDIFF_VERSION := v0.0.0-20261121134650-e1094eeca1b5
WEBOS_CLI_VERSION := 3.2.1

APIDIFF := .tools/apidiff-$(APIDIFF_VERSION)/apidiff
LINTER_HOME := .tools/golangci-lint-$(GOLANGCI_LINT_VERSION)
GOLANGCI_LINT ?= $(or $(shell command -v golangci-lint),$(LINTER_HOME)/bin/golangci-lint)
NODE_MODULES := clients/node_modules/.package-lock.json
VEGA_MODULES := clients/firetv/vega/node_modules/.package-lock.json
VEGA_RUN := npm --prefix clients/firetv/vega run
NPM_RUN := npm --prefix clients run
PACKAGES := redis-server postgresql nginx-light gcc libc6-dev chromium-headless-shell fonts-noto-core fonts-ipafont-gothic protobuf-compiler python3-protobuf python3-websockets curl jq openssl
PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
ARES_PACKAGE := .tools/webos-cli-$(WEBOS_CLI_VERSION)/node_modules/.bin/ares-package
ANDROID_PACKAGES := aapt android-framework-res apksigner zipalign libsmali-java
TV_DIST := dist/tv
TV_STAGE := $(TV_DIST)/staged
KEYSTORE := .tools/side-loading.keystore
UNPACKED := $(CURDIR)/.tools/unpacked

# The linter and the tests build alike, so that they share Go's cache. The committed profile would
# have every package compiled once more, so only the released archives and the benchmarks use it.
export GOFLAGS := -trimpath -gcflags=all=-dwarf=false -pgo=off
dist bench: export GOFLAGS := -trimpath
export CGO_ENABLED := 0
GO := GOGC=400 go

.PHONY: test played warm warm-race race dist unpacked bench lint lint-go lint-clients go-api record-go-api chaos vega-bytecode vega-play
.PHONY: tv-packages tv-stage tv-webos tv-tizen tv-android
.PHONY: generate bundle current tools project-tools go-modules system-packages

# Everything that CI runs. The steps are in a recipe to keep their order under
# -j: the later ones read the files that `current` writes.
test: tools
	$(MAKE) current
	$(MAKE) -j2 lint unpacked
	$(MAKE) go-api
	$(MAKE) -j2 played warm-race
	$(MAKE) race

# These run one after another, since some wait on real servers and real clocks.
played: export E2E_SERVER := $(UNPACKED)/rollroom
played:
	$(GO) test -vet=off ./...
	$(NPM_RUN) test
	$(NPM_RUN) e2e
	$(MAKE) vega-play

warm:
	$(GO) build ./...

# The detector needs cgo. The tags spare it the C parts of the standard library.
# With two threads, Go 1.26 can crash the detector when both meet a timer that is due in a synctest bubble.
# The tests of RACE_SKIP have run without it, and would take minutes with it. Set that to nothing to run all.
RACE_SKIP := ^Fuzz|RandomKeys|OnlyUsed|RefusedOrWhole|ButNotADay|LargeUploads|EachCheckerCanFail|300000|InAFrame|GamesAreKept|WholeHistory|PlansAreLimited|ThroughAStorm$$
RACE := -race -tags netgo,osusergo
race: system-packages
	packages=$$(.ci/concurrent-packages) && CGO_ENABLED=1 $(GO) test -vet=off $(RACE) -cpu 1 -parallel 2 -skip '$(RACE_SKIP)' $$packages

# Compiles for `race` in the time that the other tests leave idle.
warm-race: vega-bytecode
	packages=$$(.ci/concurrent-packages) && CGO_ENABLED=1 nice -n 19 go build $(RACE) $$packages

go-api: $(APIDIFF)
	.ci/go-api $(APIDIFF)

record-go-api: $(APIDIFF)
	.ci/go-api $(APIDIFF) $(or $(RELEASE),$(error give the release's number, as in RELEASE=2))

dist:
	.ci/dist dist $(PLATFORMS)

# This machine's archive, as a user would get it. The browser tests play against its program.
unpacked:
	rm -rf "$(UNPACKED)"
	.ci/dist "$(UNPACKED)" "$$(go env GOOS)/$$(go env GOARCH)"
	cd "$(UNPACKED)" && shasum -a 256 --check SHA256SUMS && tar -xzf rollroom-*.tar.gz --strip-components 1 && ./rollroom version

# Three nodes and a Redis through 50 faults; see docs/faults.md. `test` runs a short form.
chaos:
	go test ./server/internal/testing/chaos -run TestChaos -count 1 -v -timeout 10m -games 200 -faults 50

lint: lint-go lint-clients

# The linter's cache holds absolute paths, so one that checkouts share reports another checkout's files.
lint-go: export GOLANGCI_LINT_CACHE := $(CURDIR)/.tools/lint-cache
lint-go: $(GOLANGCI_LINT)
	GOGC=400 "$(GOLANGCI_LINT)" run ./...

lint-clients: $(NODE_MODULES)
	$(NPM_RUN) lint:proto
	$(NPM_RUN) lint
	$(NPM_RUN) typecheck

# The native Fire TV app: its types and Hermes bytecode, in the time that the tests leave idle.
vega-bytecode: $(VEGA_MODULES) $(NODE_MODULES)
	nice -n 19 $(VEGA_RUN) typecheck
	nice -n 19 $(VEGA_RUN) bundle

vega-play: $(VEGA_MODULES) $(NODE_MODULES)
	$(VEGA_RUN) test

# The apps of docs/tv-apps.md. SERVER=192.168.1.20, say, builds that address in.
tv-packages: tv-webos tv-tizen tv-android

tv-stage: $(NODE_MODULES)
	clients/node_modules/.bin/tsx clients/firetv/packages/stage.js "$(TV_STAGE)" "$(SERVER)"

# The page is minified already.
tv-webos: tv-stage $(ARES_PACKAGE)
	$(ARES_PACKAGE) --no-minify --outdir "$(TV_DIST)" "$(TV_STAGE)/webos"

tv-tizen: tv-stage
	cd "$(TV_STAGE)/tizen" && python3 -m zipfile --create ../../rollroom-unsigned.wgt *

tv-android: tv-stage
	.ci/install-packages $(ANDROID_PACKAGES)
	clients/firetv/packages/pack-android "$(TV_STAGE)/android" "$(TV_DIST)/rollroom.apk" "$(KEYSTORE)"

# The figures of docs/performance.md. SCENARIOS=soak, say, runs only that one.
bench:
	go build -o .tools/rollroom ./server/cmd/rollroom
	go run ./server/internal/tools/bench .tools/rollroom $(SCENARIOS)

# The Go and TypeScript code of the schemas, and the manual's lists of screens and texts.
generate: $(NODE_MODULES)
	$(NPM_RUN) generate
	$(GO) run ./server/internal/tools/manual >docs/screens.md

# The browser app and the console, which the server embeds.
bundle: $(NODE_MODULES)
	$(NPM_RUN) build

# Fails if the generated code or the bundle was stale, and leaves both current.
current: $(NODE_MODULES)
	.ci/check-current $(MAKE) -j1 generate bundle

tools: system-packages project-tools

project-tools: $(VEGA_MODULES) go-modules $(GOLANGCI_LINT) $(APIDIFF) $(NODE_MODULES)

system-packages:
	.ci/install-packages $(PACKAGES) $(EXTRA_PACKAGES)

go-modules:
	go mod download

%/node_modules/.package-lock.json: %/package.json %/package-lock.json
	cd $* && npm ci --ignore-scripts --no-audit --no-fund
	touch $@

# Its own shrinkwrap pins what it needs. At 95 MB, it stays out of the workspace.
$(ARES_PACKAGE):
	npm install --prefix .tools/webos-cli-$(WEBOS_CLI_VERSION) --ignore-scripts --no-audit --no-fund @webos-tools/cli@$(WEBOS_CLI_VERSION)

$(APIDIFF):
	GOBIN="$(CURDIR)/$(@D)" go install golang.org/x/exp/cmd/apidiff@$(APIDIFF_VERSION)

# conda-forge's build arrives in seconds; compiling it takes minutes.
$(LINTER_HOME)/bin/golangci-lint:
	{ command -v micromamba >/dev/null && \
		micromamba create --yes --quiet --prefix "$(CURDIR)/$(LINTER_HOME)" --channel conda-forge golangci-lint=$(GOLANGCI_LINT_VERSION); } || \
		GOBIN="$(CURDIR)/$(LINTER_HOME)/bin" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(GOLANGCI_LINT_VERSION)
