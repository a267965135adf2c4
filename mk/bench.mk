# The benchmark; docs/performance.md describes it. ISPC, which Debian 12 lacks, is used if found.

OPENMP_HEADER := $(LLVM_PREFIX)/lib/clang/$(LLVM_VERSION)/include/omp.h
NEEDS_bench += python3=$(PYTHON) clang-19=clang-19 libomp-$(LLVM_VERSION)-dev=$(OPENMP_HEADER)
NEEDS_lint += libomp-$(LLVM_VERSION)-dev=$(OPENMP_HEADER)
BENCH := $(PYTHON) -B tests/bench/bench.py --build $(BUILD)

TEST_SUITES += bench-check
.PHONY: bench bench-check

bench: all | need-bench ## time MPL against C and ISPC; B="heat --size 128" runs a part
	@$(BENCH) $(B)

bench-check: all
	@$(BENCH) --check

$(BUILD)/lint/tests/bench/%: TIDY_FLAGS = $(C_DIALECT) -fopenmp -Itests/bench
