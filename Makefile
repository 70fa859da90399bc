# The engine alone, for this machine, as OpenBench builds it: make EXE=name [EVALFILE=/path/to/chess.nnue] [FEATURES=spsa]
EXE ?= riverrook
FEATURES ?=
TARGET := $(or $(CARGO_TARGET_DIR),target)/native
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

export RUSTFLAGS ?= -C target-cpu=native
export RIVERROOK_CHESS_NETWORK := $(abspath $(EVALFILE))

.PHONY: engine
engine:
	cargo build --release --locked --package riverrook-cli --bin riverrook --no-default-features \
		--features "$(FEATURES)" --target-dir "$(TARGET)"
	cp "$(TARGET)/release/riverrook$(SUFFIX)" "$(EXE:.exe=)$(SUFFIX)"
