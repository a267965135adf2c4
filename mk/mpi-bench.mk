# The benchmark of --mpi. Each twin is built by both compilers, and the faster counts.

MPI_BENCH := $(BUILD)/bench/mpi
MPI_JOBS := heat life flow dslash cg
MPI_BENCH_INPUTS := tests/bench/harness.c $(call files,tests/bench,*.h)
MPI_TWIN_FLAGS = -D_GNU_SOURCE -O3 -march=native -ffp-contract=off -fopenmp-simd -Itests/bench \
    $(MPI_INCLUDES)

NEEDS_clang := clang-$(LLVM_VERSION)=clang-$(LLVM_VERSION)

.PHONY: bench-mpi

bench-mpi: $(foreach kind,threads ranks,$(MPI_JOBS:%=$(MPI_BENCH)/%.$(kind))) \
    $(foreach kind,gcc clang,$(MPI_BENCH)/heat.twin-$(kind) $(MPI_BENCH)/cg.twin-$(kind))
	@$(PYTHON) -B tests/bench/mpi/bench.py $(MPI_BENCH) $(filter-out --mpi,$(B))

define MPI_JOB
$(MPI_BENCH)/$1.threads $(MPI_BENCH)/$1.ranks: tests/bench/jobs/$1/$1.m $(MPI_BENCH_INPUTS) $(MPLC) \
    $(SUPPORT_DIR)/libmpl.a $(wildcard $(SUPPORT_DIR)/libmpl-mpi.a) | all need-mpi
	$$(call step,MPLC) $(MPLC) $$(if $$(filter %.ranks,$$@),--mpi) -O2 -Itests/bench $$< \
	    tests/bench/harness.c -o $$@
endef
$(foreach job,$(MPI_JOBS),$(eval $(call MPI_JOB,$(job))))

$(MPI_BENCH)/%.twin-gcc: tests/bench/mpi/%.c tests/bench/mpi/twin.c $(MPI_BENCH_INPUTS) | need-mpi
	$(call step,CC) gcc $(MPI_TWIN_FLAGS) $(filter %.c,$^) $(MPI_LIBS) -o $@

$(MPI_BENCH)/%.twin-clang: tests/bench/mpi/%.c tests/bench/mpi/twin.c $(MPI_BENCH_INPUTS) | need-mpi need-clang
	$(call step,CC) clang-$(LLVM_VERSION) $(MPI_TWIN_FLAGS) $(filter %.c,$^) $(MPI_LIBS) -o $@

$(BUILD)/lint/tests/bench/mpi/%: TIDY_FLAGS += $(MPI_INCLUDES)
