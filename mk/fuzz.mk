# Random testing: a short run with fixed seeds in `make test`, and a long one in `make fuzz`.

FUZZ := $(PYTHON) tests/fuzz/fuzz.py --mplc=$(MPLC) --failures=$(BUILD)/fuzz
FUZZ_SEED ?= $(call once,FUZZ_SEED,date +%s)
FUZZ_SECONDS ?= 3600
TEST_SUITES += fuzz-quick

.PHONY: fuzz fuzz-quick fuzz-programs fuzz-source

fuzz-quick: all | need-lit ## try the few random programs that are part of `make test`
	@$(TALLY) '$(FUZZ) mpl --count=60' '$(FUZZ) csmith --count=12' '$(FUZZ) signatures --count=100'

fuzz: fuzz-programs fuzz-source ## both of the next two

fuzz-programs: all | need-lit ## try many new random programs, or those from FUZZ_SEED=n on
	@$(TALLY) $(foreach run,mpl:10000 csmith:2000 signatures:5000,\
	    '$(FUZZ) --seed=$(FUZZ_SEED) --reduce $(subst :, --count=,$(run))')

# libFuzzer gets a build of its own, by clang and with the sanitizers. Its corpus grows from run to run.
LIBFUZZER := $(BUILD)/libfuzzer
LIBFUZZER_CC ?= clang-$(LLVM_VERSION)
LIBFUZZER_FLAGS := -O1 -gline-tables-only -DARENA_CHUNK_SIZE=0 -fno-sanitize-recover=all \
    -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-coverage=trace-cmp,stack-depth
NEEDS_fuzz += clang-$(LLVM_VERSION)=clang-$(LLVM_VERSION) \
    libclang-rt-$(LLVM_VERSION)-dev=$(LLVM_PREFIX)/lib/clang/$(LLVM_VERSION)/lib/linux

$(LIBFUZZER)/dictionary: tests/fuzz/corpus.py | all
	$(call step,CORPUS) $(PYTHON) $< $(MPLC) $(@D)

fuzz-source: $(LIBFUZZER)/dictionary | need-fuzz ## feed the compiler broken source for FUZZ_SECONDS=n
	@$(MAKE) BUILD=$(LIBFUZZER) CC='$(LIBFUZZER_CC)' CFLAGS='$(LIBFUZZER_FLAGS)' $(LIBFUZZER)/source_fuzzer
	cd $(LIBFUZZER) && ./source_fuzzer corpus -dict=dictionary -max_len=2000 -timeout=30 \
	    -max_total_time=$(FUZZ_SECONDS) -print_final_stats=1

$(BUILD)/source_fuzzer: tests/fuzz/source_fuzzer.c \
    $(filter-out $(BUILD)/compiler/driver/% $(BUILD)/compiler/llvm/%,$(COMPILER_OBJECTS))
	$(call step,LINK) $(CC) $(COMPILER_FLAGS) $(CFLAGS) -fsanitize=fuzzer $^ -lm -o $@
