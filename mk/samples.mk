# The C host includes a header that mplc writes, so clang-tidy needs that first.

SMOOTH_HEADER := $(BUILD)/samples/smooth.h

$(SMOOTH_HEADER): samples/hosts/smooth.m | all
	$(call step,HEADER) $(MPLC) --header $< -o $@

$(BUILD)/lint/samples/hosts/from_c.ok: $(SMOOTH_HEADER)
$(BUILD)/lint/samples/hosts/from_c.ok: TIDY_FLAGS += -isystem $(dir $(SMOOTH_HEADER))
