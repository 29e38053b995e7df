PREFIX ?= /usr/local
SWIFT_FLAGS ?=
FUZZ_SECONDS ?= 120

BINARY := .build/release/oddstop
# Symbols stay, for profiles and backtraces. Line numbers would lengthen a first build, and an install strips them.
RELEASE := swift build -c release --static-swift-stdlib -debug-info-format none $(SWIFT_FLAGS)
VENV := .build/venv/bin
# Another llvm-cov may come first on the PATH, and cannot read this compiler's profiles.
TOOLCHAIN = $(shell swiftc -print-target-info | sed -n 's|.*"runtimeResourcePath": "\(.*\)".*|\1/../../bin|p')
ROOT = $(DESTDIR)$(PREFIX)
LIBRARIES := libncurses-dev libsimdjson-dev libcurl4-openssl-dev libwebsockets-dev libarchive-dev libcsv-dev libexpat1-dev libutf8proc-dev libsqlite3-dev \
	libssl-dev libcctz-dev tzdata
RUST_PEER := cargo librust-tui-dev librust-crossterm-dev librust-serde-json-dev librust-serde-derive-dev
# The end-to-end tests of the code that calls C libraries.
SANITIZED_TESTS := $(addprefix Tests/EndToEnd/test_,client.py server.py providers.py venues.py sockets.py faults.py sheets.py ledger.py import.py \
	files.py::test_archives_give_the_same_board files.py::test_an_archive_that_expands_too_far_is_refused)
INSTALLED := bin/oddstop share/man/man1/oddstop.1 share/bash-completion/completions/oddstop \
	share/zsh/site-functions/_oddstop share/fish/vendor_completions.d/oddstop.fish

export PYTHONDONTWRITEBYTECODE := 1
.PHONY: run build test lint format coverage sanitize fuzz bench sunday season refit capture install uninstall package clean libraries

run: build
	@$(BINARY) $(ARGS)

build: libraries
	$(RELEASE) --product oddstop
	@touch $(BINARY)

# So that `sudo make install` after `make build` needs no Swift on root's PATH.
$(BINARY): Package.swift $(shell find Sources -type f)
	$(MAKE) build

test: $(VENV)/for-tests
	@.scripts/require tmux openssl dpkg-dev gcc
	.scripts/briefly .build/build.log $(MAKE) --silent build
	.scripts/briefly .build/test.log swift test --disable-xctest $(SWIFT_FLAGS)
	$(VENV)/pytest Tests/EndToEnd

lint: libraries $(VENV)/for-lint
	swift format lint --strict --recursive --parallel Package.swift Sources Tests
	.scripts/check-imports
	$(VENV)/ruff check Tests
	$(VENV)/ruff format --check Tests
	$(VENV)/mypy --strict --ignore-missing-imports --allow-untyped-calls Tests/Benchmarks/*.py Tests/Benchmarks/peers/pandas_best.py

format: $(VENV)/for-lint
	swift format --in-place --recursive --parallel Package.swift Sources Tests
	$(VENV)/ruff check --select I --fix Tests
	$(VENV)/ruff format Tests

coverage: libraries
	swift test --disable-xctest --enable-code-coverage --scratch-path .build/coverage
	$(TOOLCHAIN)/llvm-cov report .build/coverage/debug/oddstopPackageTests.xctest \
		--instr-profile .build/coverage/debug/codecov/default.profdata Sources

sanitize: libraries $(VENV)/for-tests
	@.scripts/require openssl
	.scripts/sanitize address $(SANITIZED_TESTS)
	.scripts/sanitize thread $(SANITIZED_TESTS)

fuzz: libraries
	.scripts/fuzz -max_total_time=$(FUZZ_SECONDS)

bench: build $(VENV)/for-benchmarks
	@.scripts/require $(RUST_PEER) time
	mkdir -p .build/peer && cp -r Tests/Benchmarks/peers/tui-rs/. .build/peer
	cd .build/peer && cargo build --quiet --release --offline --config 'source.crates-io.replace-with="debian"' \
		--config 'source.debian.directory="/usr/share/cargo/registry"'
	$(VENV)/python Tests/Benchmarks/bench.py $(BINARY) .build/peer/target/release/tui-board $(ARGS)

sunday: libraries
	$(RELEASE) --product Sunday
	.build/release/Sunday

season: libraries
	$(RELEASE) --product Season
	rm -f .build/season.sqlite*
	.build/release/Season .build/season.sqlite 500 20000000
	rm -f .build/season.sqlite*

refit: $(VENV)/for-benchmarks
	$(VENV)/python Tests/Benchmarks/refit.py Sources/Pricing/ScoreModels/shapes.txt $(ARGS)

capture: build $(VENV)/for-benchmarks
	@.scripts/require fonts-dejavu-core
	$(VENV)/python Tests/Benchmarks/capture.py $(BINARY) docs/pictures

install: $(BINARY)
	for file in $(INSTALLED); do install -d "$(ROOT)/$$(dirname $$file)"; done
	install -s $(BINARY) "$(ROOT)/bin/oddstop"
	$(BINARY) manual > "$(ROOT)/share/man/man1/oddstop.1"
	$(BINARY) completions bash > "$(ROOT)/share/bash-completion/completions/oddstop"
	$(BINARY) completions zsh > "$(ROOT)/share/zsh/site-functions/_oddstop"
	$(BINARY) completions fish > "$(ROOT)/share/fish/vendor_completions.d/oddstop.fish"

uninstall:
	for file in $(INSTALLED); do rm -f "$(ROOT)/$$file"; done

package: $(BINARY)
	@.scripts/require dpkg-dev gcc
	rm -rf .build/package
	$(MAKE) install DESTDIR=.build/package/root PREFIX=/usr
	.scripts/package .build/package

clean:
	rm -rf .build

libraries:
	@command -v swift > /dev/null || { echo "oddstop needs Swift 6.2 or later on the PATH: https://www.swift.org/install/linux/" >&2; exit 1; }
	@.scripts/require $(LIBRARIES)

$(VENV)/pip:
	@.scripts/require python3-venv
	/usr/bin/python3 -m venv .build/venv

# Each of these files marks that one list of Python packages is installed.
$(VENV)/for-tests: Tests/requirements.txt
$(VENV)/for-lint: Tests/lint-requirements.txt
$(VENV)/for-benchmarks: Tests/Benchmarks/requirements.txt
$(VENV)/for-tests $(VENV)/for-lint $(VENV)/for-benchmarks: | $(VENV)/pip
	$(VENV)/pip install --quiet --disable-pip-version-check --requirement $^
	touch $@
