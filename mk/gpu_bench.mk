# The benchmark of --gpu. Its programs suit any processor, as the kit takes them elsewhere.

GPU_BENCH := $(BUILD)/bench/gpu
GPU_JOBS := $(basename $(notdir $(wildcard tests/bench/gpu/twins/*.cl)))
GPU_PROGRAMS := $(addprefix $(GPU_BENCH)/,describe $(GPU_JOBS))
GPU_BENCH_HEADERS := $(call files,tests/bench,*.h) tests/bench/gpu/twins/dslash.inc
GPU_MPLC = $(MPLC) --gpu -march=$(BASELINE_CPU)
GPU_RUNTIME = $(MPLC) $(SUPPORT_DIR)/libmpl-gpu.a
OPENCL_LOADER := -l:libOpenCL.so.1

NEEDS_opencl := opencl-c-headers=CL/cl.h
NEEDS_lit += $(NEEDS_opencl)
NEEDS_lint += $(NEEDS_opencl)

.PHONY: bench-gpu gpu-kit
.SECONDARY: $(GPU_PROGRAMS:=.cl.o) $(GPU_JOBS:%=$(GPU_BENCH)/twins/%.o)

bench-gpu: $(GPU_PROGRAMS)
	@tests/bench/gpu/bench.sh $(GPU_BENCH) $(filter-out --gpu,$(B))

$(GPU_BENCH)/%.o: tests/bench/gpu/%.c $(GPU_BENCH_HEADERS) | need-opencl
	$(call step,CC) $(CC) $(C_DIALECT) -O2 -Itests/bench -c $< -o $@

# Kernels share headers with the MPL versions, so they are preprocessed before they are linked in.
EMBED_KERNELS = $(CC) -E -P -undef -x c -Itests/bench $< -o $(@:.o=) && \
    $(CC) -DKERNELS='"$(@:.o=)"' -c tests/bench/gpu/source.S -o $@

$(GPU_BENCH)/%.cl.o: tests/bench/gpu/twins/%.cl $(GPU_BENCH_HEADERS)
	$(call step,EMBED) $(EMBED_KERNELS)

$(GPU_BENCH)/describe.cl.o: tests/bench/gpu/describe.cl
	$(call step,EMBED) $(EMBED_KERNELS)

$(GPU_BENCH)/describe: $(addprefix $(GPU_BENCH)/,describe.o describe.cl.o device.o)
	$(call step,LINK) $(CC) $^ $(OPENCL_LOADER) -o $@

$(foreach job,$(GPU_JOBS),$(eval $(GPU_BENCH)/$(job): tests/bench/jobs/$(job)/$(job).m))
$(GPU_JOBS:%=$(GPU_BENCH)/%): $(GPU_BENCH)/%: $(GPU_BENCH)/twins/%.o $(GPU_BENCH)/%.cl.o \
    $(GPU_BENCH)/race.o $(GPU_BENCH)/device.o tests/bench/gpu/wait.m $(GPU_RUNTIME) | all
	$(call step,MPLC) $(GPU_MPLC) -Itests/bench $(filter %.m %.o,$^) $(OPENCL_LOADER) -o $@

gpu-kit: $(GPU_PROGRAMS) ## pack tests and benchmarks of --gpu for a machine with only a driver
	@$(PYTHON) -B tests/kit/pack.py $(BUILD)/gpu-kit $(MPLC) $(BASELINE_CPU) $^
