# The benchmark; docs/performance.md describes it. ISPC, which Debian 12 lacks, is used if found.

OPENMP_HEADER := $(LLVM_PREFIX)/lib/clang/$(LLVM_VERSION)/include/omp.h
NEEDS_bench += python3=$(PYTHON) clang-19=clang-19 libomp-$(LLVM_VERSION)-dev=$(OPENMP_HEADER)
BENCH := $(PYTHON) -B tests/bench/bench.py --build $(BUILD)

TEST_SUITES += bench-check
.PHONY: bench bench-check bench-arrays

ifneq ($(filter --gpu,$(B)),)
bench: bench-gpu
else ifneq ($(filter --mpi,$(B)),)
bench: bench-mpi
else
bench: all | need-bench ## time MPL against C and ISPC; B=textbook or B="heat --size 128" runs a part
	@$(BENCH) $(B)
endif

bench-arrays: all ## time arrays, mpl_try, the edge macros and reduceBins
	@sh tests/bench/arrays/run.sh $(MPLC) $(BUILD)/bench/arrays

bench-check: all
	@$(BENCH) --check

# Lint reads gcc's omp.h, less one attribute that clang lacks. Debian allows only one version of
# clang's own, and testing must not displace the one that a machine has.
$(BUILD)/lint/tests/bench/%: TIDY_FLAGS = $(C_DIALECT) -fopenmp -Itests/bench \
    -idirafter $(shell gcc -print-file-name=include) '-D__malloc__(...)='

# The whole programs have a job.h of their own, which their twins reach through these headers.
$(BUILD)/lint/tests/bench/%: TIDY_FLAGS += -Itests/bench/whole
