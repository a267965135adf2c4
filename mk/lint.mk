# Layout and static analysis of all C. A stamp for each file lets a second run skip what passed.

CLANG_FORMAT ?= clang-format-$(LLVM_VERSION)
CLANG_TIDY ?= clang-tidy-$(LLVM_VERSION)

LINT_ROOTS := $(or $(T),compiler python runtime samples tests)
LINT_FILES := $(call files,$(LINT_ROOTS),*.[ch])
TIDY_STAMPS := $(patsubst %.c,$(BUILD)/lint/%.ok,$(filter %.c,$(LINT_FILES)))
TIDY_INPUTS := .clang-tidy $(call files,compiler runtime samples tests,*.h)

.PHONY: lint format check-format tidy

lint: | need-build need-lint ## run clang-format and clang-tidy on all C, or on T=path
	@$(MAKE) -k -j$(JOBS) --output-sync check-format tidy

format: | need-lint ## lay out all C, or T=path
	@$(CLANG_FORMAT) -i $(LINT_FILES)

check-format:
	@$(CLANG_FORMAT) --dry-run --Werror $(LINT_FILES)

tidy: $(TIDY_STAMPS)

TIDY_FLAGS = $(UNIT_FLAGS)
$(BUILD)/lint/compiler/%: TIDY_FLAGS = $(COMPILER_FLAGS)
$(BUILD)/lint/runtime/%: TIDY_FLAGS = $(RUNTIME_FLAGS)

# The analyser takes nearly all the time, in the few functions whose paths are endless. It goes first to
# the code that it has not seen, so a sixth of its usual budget of steps reaches as many blocks.
TIDY_BUDGET ?= 40000

# Without carets clang does not print its count of the warnings that it hid in system headers.
$(BUILD)/lint/%.ok: %.c $(TIDY_INPUTS) | $(GENERATED_SOURCES)
	$(call step,TIDY) $(CLANG_TIDY) --quiet $< -- $(TIDY_FLAGS) -fno-caret-diagnostics \
	    -Xclang -analyzer-config -Xclang max-nodes=$(TIDY_BUDGET) && touch $@
