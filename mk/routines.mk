# The library's routines in MPL. Beside the baseline objects that runtime.mk makes, libmpl gets a
# variant for each wider vector unit, and the compiler gets the preprocessed sources to expand.

ROUTINE_FAMILIES := ctype string memory random maths
ROUTINE_VARIANTS := $(if $(filter x86-64,$(BASELINE_CPU)),v3 v4)
ROUTINE_DIR := runtime/library/mpl

runtime: $(ROUTINE_FAMILIES:%=$(SUPPORT_DIR)/routines/%.i)

$(SUPPORT_DIR)/routines/%.i: $(ROUTINE_DIR)/%.m $(MPLC) $(RUNTIME_HEADERS)
	$(call step,CPP) mkdir -p $(BUILD)/$(<D); $(MPLC) $(RUNTIME_MPL_FLAGS) -DVARIANT=expanded \
	    -DIS_EXPANDED -MMD -MP -MF $(BUILD)/$<.i.d -MT $@ -E -P $< -o $@

define ROUTINE_VARIANT
$(BUILD)/$(ROUTINE_DIR)/%.$1.o: $(ROUTINE_DIR)/%.m $(MPLC) $(RUNTIME_HEADERS)
	$$(call step,MPLC) $(MPLC) $$(RUNTIME_MPL_FLAGS) -march=x86-64-$1 -DVARIANT=$1 -fPIC -MMD -MP -c $$< -o $$@

$(SUPPORT_DIR)/libmpl.a $(SHARED_RUNTIME): $(ROUTINE_FAMILIES:%=$(BUILD)/$(ROUTINE_DIR)/%.$1.o)
endef
$(foreach variant,$(ROUTINE_VARIANTS),$(eval $(call ROUTINE_VARIANT,$(variant))))
