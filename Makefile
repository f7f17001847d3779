# make [build]             compile the library and the commands
# make install PREFIX=DIR  lay out the installed tree; DESTDIR is honoured
# make demo                COBOL sends, the queue manager is killed, C receives
# make test, make lint     the checks that CI runs
# make bench               the workloads of docs/performance.md; ARGS='--help' lists its options

CARGO_TARGET_DIR ?= target
PREFIX ?= $(if $(filter 0,$(shell id -u)),/opt/carteiro,$(HOME)/.local/opt/carteiro)

# Recipes read paths from the environment, where blanks and quotes need no escaping.
export CARGO_TARGET_DIR PREFIX DESTDIR

.PHONY: build install demo test test-tools lint bench clean
.NOTPARALLEL:

build:
	@packaging/require cc
	cargo build --release --locked

# After `make`, `sudo make install` must work although root's PATH has no cargo.
install: $(if $(shell command -v cargo),build)
	@packaging/install

demo: build
	@packaging/require cobc
	@DESTDIR= PREFIX="$$CARGO_TARGET_DIR/demo" packaging/install --quiet
	@"$$CARGO_TARGET_DIR/demo/samp/demo"

test: test-tools build
	cargo test --locked

test-tools:
	@packaging/require cc c++ cobc zsh

lint:
	@packaging/require cc shellcheck
	cargo fmt --check
	cargo clippy --locked --all-targets -- -D warnings
	grep -rlIZE --exclude-dir=.git --exclude-dir=target '^#!/.*[/ ](ba)?sh$$' . | xargs -0 shellcheck

bench: build
	@DESTDIR= PREFIX="$$CARGO_TARGET_DIR/bench/tree" packaging/install --quiet
	@benches/run "$$CARGO_TARGET_DIR/bench" $(ARGS)

clean:
	cargo clean
