# The tests. A fragment adds a suite with `TEST_SUITES += target`. The target counts as one test,
# unless it prints a line "N passed, N failed".

LIT ?= $(LLVM_PREFIX)/$(if $(filter 19,$(LLVM_VERSION)),build/utils/lit/lit.py,bin/lit)
TALLY := $(PYTHON) tests/tools/tally.py
TEST_SUITES += unit lit

CHECK_LIBS = $(call once,CHECK_LIBS,pkg-config --libs check)
UNIT_FLAGS = $(COMPILER_FLAGS) -Iruntime -Iruntime/include -Itests/unit

# T is a test or a folder of them.
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(call files,$(or $(filter tests/unit%,$(T)),tests/unit),*_test.c))
UNIT_MAIN := $(BUILD)/tests/unit/main.o

.PHONY: test unit lit
.SECONDARY: $(UNIT_MAIN) $(UNIT_TESTS:=.o)

test: all $(UNIT_TESTS) | need-lit ## run all tests
	+@$(TALLY) $(foreach suite,$(TEST_SUITES),'$(MAKE) $(suite)')

unit: $(UNIT_TESTS) ## run the Check tests, or those under T=tests/unit/...
	@$(TALLY) $^

lit: all | need-lit ## run the lit tests, or those under T=tests/lit/...
	@$(PYTHON) $(LIT) -sv -j$(JOBS) -Dbuild=$(abspath $(BUILD)) -Dllvm=$(LLVM_PREFIX) \
	    $(LIT_FLAGS) $(or $(filter-out tests/unit%,$(T)),tests/lit)

$(BUILD)/tests/unit/%.o: tests/unit/%.c | need-build need-unit $(GENERATED_SOURCES)
	$(call step,CC) $(CC) $(UNIT_FLAGS) $(CFLAGS) -MD -MP -c $< -o $@

# From archives, so that a test takes only the modules that it needs.
$(BUILD)/tests/unit/runtime/%_test: $(BUILD)/tests/unit/runtime/%_test.o $(UNIT_MAIN) $(RUNTIME_C_ARCHIVE)
	$(call step,LINK) $(CC) $(CFLAGS) $(LDFLAGS) $^ $(CHECK_LIBS) $(RUNTIME_LIBS) -o $@

$(BUILD)/tests/unit/%_test: $(BUILD)/tests/unit/%_test.o $(UNIT_MAIN) $(COMPILER_ARCHIVE)
	$(call step,LINK) $(CC) $(CFLAGS) $(LDFLAGS) $^ $(CHECK_LIBS) $(COMPILER_LIBS) -o $@
