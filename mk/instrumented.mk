# The tests again, on builds of their own that watch the compiler and the runtime. T narrows them.

.PHONY: sanitize races coverage

# $(call instrumented_test,NAME,MAKE ARGUMENTS): tests a build in $(BUILD)/NAME.
instrumented_test = PATH="$(abspath $(BUILD)/$1/bin):$$PATH" $(MAKE) BUILD=$(BUILD)/$1 $2 \
    LIT_FLAGS='-Dinstrument=$1 $(LIT_FLAGS)' T='$(T)' TEST_SUITES='$(INSTRUMENTED_SUITES)' test
INSTRUMENTED_SUITES = $(if $(T),$(foreach suite,unit lit,$(if $(filter tests/$(suite)%,$(T)),$(suite))),\
    unit lit fuzz-quick)

# Whatever links with such a runtime needs the instrument's library, so the tests find this cc first.
$(BUILD)/%/bin/cc: mk/instrumented.mk
	$(call step,SCRIPT) printf '#!/bin/sh\nexec %s\n' \
	    "$$(command -v cc) $(LINK_FIRST) "'"$$@" $(LINK_LAST)' > $@ && chmod +x $@

link_always = -Wl,--push-state,--no-as-needed $1 -Wl,--pop-state
OWN_SIGNALS := handle_segv=0:use_sigaltstack=0

# A finding aborts, so that a test which expects a plain failure cannot pass on one. Programs and
# the compiler leave their memory to the end of the process, so leaks are no finding.
sanitize: export ASAN_OPTIONS := abort_on_error=1:detect_leaks=0:allocator_may_return_null=1:$(OWN_SIGNALS)
sanitize: export UBSAN_OPTIONS := abort_on_error=1:print_stacktrace=1
sanitize: LINK_FIRST := $(call link_always,-lasan -lubsan)
sanitize: $(BUILD)/sanitize/bin/cc ## run the tests under AddressSanitizer and UBSan
	+@$(call instrumented_test,sanitize,\
	    CFLAGS='-O1 -g -DARENA_CHUNK_SIZE=0 -fsanitize=address -fsanitize=undefined -fno-sanitize-recover=all')

races: T ?= tests/unit/runtime tests/lit/runtime tests/lit/library tests/lit/conformance/array-hosts.test
races: export TSAN_OPTIONS := halt_on_error=1:abort_on_error=1:die_after_fork=0:allocator_may_return_null=1
races: LINK_FIRST := -fsanitize=thread
races: $(BUILD)/races/bin/cc ## run the tests of the threads and the library under ThreadSanitizer
	+@$(call instrumented_test,races,CFLAGS='-O1 -g -fsanitize=thread')

# clang's counters live in a mapped file, so they also count a run that ends in a fault or an exec.
COVERAGE := $(abspath $(BUILD)/coverage)
COVERAGE_FLAGS := -O1 -fprofile-instr-generate=$(COVERAGE)/counts/%c%m.profraw -fcoverage-mapping \
    -mllvm -runtime-counter-relocation -Qunused-arguments
COVERAGE_CC ?= clang-$(LLVM_VERSION)
COVERED := $(COVERAGE)/bin/mplc -object $(COVERAGE)/lib/mplc/libmpl.so \
    -instr-profile $(COVERAGE)/counts.profdata -sources compiler runtime

coverage: LINK_LAST = -Wl,-u,__llvm_profile_runtime \
    -Wl,$(shell $(COVERAGE_CC) -print-file-name=libclang_rt.profile-$(shell uname -m).a)
$(BUILD)/coverage/bin/cc: | need-fuzz
coverage: $(BUILD)/coverage/bin/cc ## count the lines that the tests reach
	@rm -rf $(COVERAGE)/counts
	+@$(call instrumented_test,coverage,\
	    CC='$(COVERAGE_CC)' CFLAGS='$(COVERAGE_FLAGS)')
	@$(LLVM_PREFIX)/bin/llvm-profdata merge $(COVERAGE)/counts -o $(COVERAGE)/counts.profdata
	@$(LLVM_PREFIX)/bin/llvm-cov show -format=html -output-dir=$(COVERAGE)/html $(COVERED)
	@$(LLVM_PREFIX)/bin/llvm-cov report -show-region-summary=false -show-branch-summary=false $(COVERED)
	@echo "Each line's count is in $(BUILD)/coverage/html/index.html"
