# What `make lint` needs for the samples' hosts.

# The C host includes a header that mplc writes, so clang-tidy needs that first.
SMOOTH_HEADER := $(BUILD)/samples/smooth.h

$(SMOOTH_HEADER): samples/hosts/smooth.m | all
	$(call step,HEADER) $(MPLC) --header $< -o $@

$(BUILD)/lint/samples/hosts/from_c.ok: $(SMOOTH_HEADER)
$(BUILD)/lint/samples/hosts/from_c.ok: TIDY_FLAGS += -isystem $(dir $(SMOOTH_HEADER))

NEEDS_lint += mypy=mypy python3-numpy=/usr/lib/python3/dist-packages/numpy

tidy: $(patsubst %,$(BUILD)/lint/%.ok,$(filter samples/%,$(call files,$(LINT_ROOTS),*.py)))

$(BUILD)/lint/samples/%.py.ok: samples/%.py
	$(call step,MYPY) MYPYPATH=python mypy --strict --no-error-summary --cache-dir=$(BUILD)/lint/mypy $< && touch $@
