# Tests, linters, fuzzers and benchmarks.
UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/tests/%,$(wildcard tests/unit/test_*.c))
UNIT_SUPPORT := $(patsubst %.c,$(BUILD)/obj/%.o,$(filter-out tests/unit/test_%,$(wildcard tests/unit/*.c)))
FUZZERS := reader long_trace pattern position config template csv
FUZZ_SECONDS ?= 600
# Tracing comparisons makes the learner's many small ones several times slower.
FUZZ_COVERAGE := -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls
# Instrumented, the small helpers look too large to inline. UBSan's traps keep them small, and show as a
# "deadly signal" at the faulty line.
FUZZ_SPEED := -O2 -fno-omit-frame-pointer -fsanitize-trap=undefined -mllvm -inline-threshold=1000 -Qunused-arguments
# The quarantine outlasts a usual input. Run a finding by itself to see whole stacks of its allocations.
FUZZ_RUNTIME := ASAN_OPTIONS=quarantine_size_mb=16:malloc_context_size=2
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all

C_FILES := $(LIBRARY_SOURCES) $(wildcard tools/*.c tools/*/*.c tests/*/*.c)
HEADERS := $(sort $(shell find include lib tests -name "*.h"))
SCRIPTS := .ci/run tools/dist/setup tools/dist/demo tools/dist/make-deb tools/dist/completion.bash tests/run tests/bench/run \
    $(wildcard tests/cli/*.bats tests/cli/*.bash docs/recipes/*-* docs/recipes/run_* docs/recipes/kattis/*)

.PHONY: check test test-toolchains sanitize sanitize-threads lint lint-format lint-shell lint-python lint-compilers fuzz bench compare

$(BUILD)/tests/test_%: $(BUILD)/obj/tests/unit/test_%.o $(UNIT_SUPPORT) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -lcmocka

# A fuzzer's target without libFuzzer, for replaying saved inputs.
$(BUILD)/tests/replay-%: $(BUILD)/obj/tests/fuzz/%.o $(BUILD)/obj/tests/fuzz/replay_main.o $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK)

test: $(PROGRAMS) $(UNIT_TESTS) $(FUZZERS:%=$(BUILD)/tests/replay-%)
	@tests/run $(BUILD) $(TESTS)

check: test

# Debian 12 has none of these versions, so micromamba fetches them from conda-forge.
NEWER_TOOLCHAINS := $(addprefix $(abspath $(BUILD))/toolchains/,gcc-14 gcc-15 openjdk-25)
$(NEWER_TOOLCHAINS):
	micromamba create --yes --quiet --prefix $@ --channel conda-forge $(subst -,=,$(@F))

test-toolchains: $(PROGRAMS) $(NEWER_TOOLCHAINS)
	@HUGER_TOOLCHAINS=$$(echo $(NEWER_TOOLCHAINS:%=%/bin) | tr ' ' :) tests/run $(BUILD) toolchain

sanitize: | $(AFTER_SETUP)
	HUGER_SANITIZED=1 $(MAKE) --no-print-directory BUILD=$(BUILD)/sanitize CFLAGS='-O1 -g $(SANITIZERS)' test

sanitize-threads: | $(AFTER_SETUP)
	HUGER_SANITIZED=threads $(MAKE) --no-print-directory BUILD=$(BUILD)/threads CFLAGS='-O1 -g -fsanitize=thread' test

lint: lint-format lint-shell lint-python lint-compilers $(C_FILES:%=$(BUILD)/lint/%.tidy)

lint-format: | $(AFTER_SETUP)
	clang-format --dry-run -Werror $(C_FILES) $(HEADERS) $(wildcard tests/*/*.cpp)

lint-shell: | $(AFTER_SETUP)
	shellcheck -x $(SCRIPTS)

lint-python: | $(AFTER_SETUP)
	mypy --strict --cache-dir $(BUILD)/lint/mypy $(wildcard docs/recipes/*.py)

lint-compilers: | $(AFTER_SETUP)
	$(MAKE) --no-print-directory BUILD=$(BUILD)/lint/gcc CC=gcc CFLAGS='-O2 -Werror' all
	clang $(LANGUAGE) $(WARNINGS) -Werror -fsyntax-only $(C_FILES)

$(BUILD)/lint/%.tidy: % .clang-tidy $(HEADERS) | $(AFTER_SETUP)
	clang-tidy --quiet $< -- $(LANGUAGE)
	@mkdir -p $(@D) && touch $@

$(BUILD)/fuzzer-%: $(BUILD)/obj/tests/fuzz/%.o $(LIBRARY)
	$(LINK) -fsanitize=fuzzer

fuzz: | $(AFTER_SETUP)
	$(MAKE) --no-print-directory BUILD=$(BUILD)/fuzz CC=clang \
	    CFLAGS='-g $(FUZZ_COVERAGE) $(SANITIZERS) $(FUZZ_SPEED)' $(FUZZERS:%=fuzz-%)

SEEDS_reader := $(addprefix fixtures/,samples forms faults hints lines drawings answers)
fuzz-%: $(BUILD)/fuzzer-%
	@mkdir -p $(BUILD)/corpus/$*
	$(FUZZ_RUNTIME) $< -max_total_time=$(FUZZ_SECONDS) -max_len=1024 -timeout=10 -entropic=0 -artifact_prefix=$(BUILD)/$*- \
	    $(BUILD)/corpus/$* fixtures/fuzz/$* $(SEEDS_$*)

$(BUILD)/bench/%: tests/bench/%.c | $(AFTER_SETUP)
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) -O2 -o $@ $<

$(BUILD)/bench/%: tests/bench/%.cpp | $(AFTER_SETUP)
	@mkdir -p $(@D)
	$(CXX) -O2 -o $@ $<

bench: $(PROGRAMS) $(patsubst tests/%,$(BUILD)/%,$(basename $(wildcard tests/bench/*.c*)))
	@tests/bench/run $(BUILD)

# Builds the commit BASE apart, and compares its reports with this tree's on the fixtures and on FOLDERS.
BASE ?= HEAD
BASE_TREE = $(BUILD)/commits/$(shell git rev-parse --verify --quiet '$(BASE)^{commit}')
compare: $(BUILD)/bin/huger-check
	git rev-parse --verify '$(BASE)^{commit}'
	[ -d $(BASE_TREE) ] || { mkdir -p $(BASE_TREE) && git archive '$(BASE)' | tar -x -C $(BASE_TREE); }
	$(MAKE) --no-print-directory -C $(BASE_TREE) BUILD=build build/bin/huger-check
	tests/compare $(BASE_TREE)/build/bin/huger-check $< $(dir $(wildcard fixtures/*/expected.tsv)) $(FOLDERS)
