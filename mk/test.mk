# Tests, benchmarks and fuzzing.

# Debian's python3-* packages serve Debian's interpreter, whatever else comes first in PATH.
PYTHON ?= $(if $(wildcard /etc/debian_version),/usr/bin/python3,python3)
PYTEST = PREFLIGHT=$(abspath $(PROGRAM)) $(PYTHON) -m pytest -q
# At most four at once: a test of the memory limits takes up to 2 GiB.
PYTEST_JOBS = $(shell $(PYTHON) -c 'import xdist' 2>/dev/null && echo --numprocesses auto --maxprocesses 4)
UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/tests/%,$(wildcard tests/unit/test_*.c))

.PHONY: test test-programs test-unit test-e2e test-oracles sanitized-programs test-sanitizers \
	test-threads bench fuzz

$(BUILD)/tests/unit/%.o: LIBRARY_CFLAGS += $(call pkg_config,--cflags cmocka)

$(BUILD)/tests/test_%: $(BUILD)/tests/unit/test_%.o $(LIBRARY)
	$(LINK) -o $@ $^ $(LIBRARIES) $(call pkg_config,--libs cmocka) $(LDLIBS)

test: ## set up, build, and run the tests that need no oracle
	@sh tools/install-packages.sh build test
	@$(MAKE) -s $(JOBS) test-programs
	@$(MAKE) -s test-unit test-e2e

test-programs: $(PROGRAM) $(UNIT_TESTS)

test-unit: $(UNIT_TESTS)
	@for program in $^; do $$program || exit 1; done

test-e2e: $(PROGRAM)
	$(PYTEST) $(PYTEST_JOBS) tests/e2e

test-oracles: $(PROGRAM) ## compare with real Helm, a control plane, a registry and pre-commit
	$(PYTEST) tests/oracle

sanitized-programs:
	@$(MAKE) -s $(JOBS) SANITIZE=1 test-programs

test-sanitizers: sanitized-programs ## the tests again under AddressSanitizer and UndefinedBehaviorSanitizer
	@PREFLIGHT_SANITIZED=1 $(MAKE) -s SANITIZE=1 test-unit test-e2e

test-threads: ## -j under ThreadSanitizer
	@$(MAKE) -s $(JOBS) SANITIZE=thread all
	@PREFLIGHT=$(abspath build/threads/preflight) $(PYTHON) -m pytest -q tests/e2e/test_threads.py

BENCH ?= $(patsubst tests/bench/bench_%.py,%,$(wildcard tests/bench/bench_*.py))

$(BUILD)/bench/%: tests/bench/%.c
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) -O2 -o $@ $< $(if $(findstring yaml,$*),$(call library,yaml-0.1,yaml))

bench: $(PROGRAM) $(patsubst tests/bench/%.c,$(BUILD)/bench/%,$(wildcard tests/bench/*.c)) ## speed and memory, as ratios (BENCH=name for one)
	@for name in $(BENCH); do \
		PREFLIGHT=$(abspath $(PROGRAM)) $(PYTHON) tests/bench/bench_$$name.py || exit 1; \
	done

FUZZ ?= $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_SECONDS ?= 600

$(BUILD)/fuzz_%: $(BUILD)/tests/fuzz/fuzz_%.o $(LIBRARY)
	$(LINK) -fsanitize=fuzzer -o $@ $^ $(LIBRARIES) $(LDLIBS)

fuzz: ## fuzz each parser for FUZZ_SECONDS (FUZZ=name for one; FUZZ_RUNS=n for a seeded pass)
	@$(MAKE) -s $(JOBS) SANITIZE=1 $(FUZZ:%=build/sanitize/fuzz_%)
	@sh tools/run-fuzzers.sh build/sanitize \
		"$(if $(FUZZ_RUNS),-seed=1 -runs=$(FUZZ_RUNS),-max_total_time=$(FUZZ_SECONDS))" $(FUZZ)
