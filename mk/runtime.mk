# The runtime: its C by the system compiler, its MPL by the fresh mplc, both for any CPU.

RUNTIME_FLAGS = $(C_DIALECT) -I. -Iruntime -Iruntime/include
# Results must not depend on the vector width, plural integers wrap, and planes are read as bytes,
# words and scalars by turns. The loops over PEs need the vectoriser in full.
RUNTIME_CODE_FLAGS = -include runtime/host/libm_names.h \
    -fPIC -fno-semantic-interposition -ffp-contract=off -fwrapv -fno-strict-aliasing \
    -ftree-vectorize $(if $(findstring -fsanitize,$(CFLAGS)),-DMPL_VECTORIZED=)
RUNTIME_MPL_FLAGS = -Wall -Werror -march=$(BASELINE_CPU) -I. -Iruntime
RUNTIME_LIBS = -lpthread -Wl,--as-needed -lsleef -lpng -lm

# $(call objects,FOLDERS): those of their C files.
objects = $(patsubst %,$(BUILD)/%.o,$(call files,$1,*.c))

COMMON_C_OBJECTS := $(filter-out $(call objects,runtime/backends),$(call objects,runtime))
RUNTIME_C_OBJECTS := $(COMMON_C_OBJECTS) $(call objects,runtime/backends/threads)
RUNTIME_MPL_OBJECTS := $(patsubst %,$(BUILD)/%.o,$(call files,runtime,*.m))
RUNTIME_OBJECTS := $(RUNTIME_C_OBJECTS) $(RUNTIME_MPL_OBJECTS)
RUNTIME_HEADERS := $(patsubst runtime/%,$(SUPPORT_DIR)/%,$(call files,runtime/include,*.h))
RUNTIME_C_ARCHIVE := $(BUILD)/runtime/libruntime.a

ABI_VERSION := $(shell sed -n 's/^.define MPL_ABI_VERSION //p' runtime/abi/abi.h)
SHARED_RUNTIME := $(SUPPORT_DIR)/libmpl.so.$(ABI_VERSION)
# The name that linkers want, and those of earlier versions, whose programs are then told to rebuild.
RUNTIME_LINKS := $(SUPPORT_DIR)/libmpl.so \
    $(filter-out $(SHARED_RUNTIME),$(addprefix $(SUPPORT_DIR)/libmpl.so.,$(shell seq $(ABI_VERSION))))

.PHONY: runtime
runtime: $(SUPPORT_DIR)/libmpl.a $(RUNTIME_LINKS) $(RUNTIME_HEADERS)

$(SUPPORT_DIR)/libmpl.a: $(RUNTIME_OBJECTS)
$(RUNTIME_C_ARCHIVE): $(RUNTIME_C_OBJECTS)
$(SUPPORT_DIR)/libmpl.a $(RUNTIME_C_ARCHIVE):
	$(call step,AR) rm -f $@; $(AR) qcs $@ $^

$(RUNTIME_LINKS): $(SHARED_RUNTIME)
	$(call step,LN) ln -sf $(<F) $@

$(SHARED_RUNTIME): $(RUNTIME_OBJECTS)
	$(call step,LINK) rm -f $@; $(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(@F),-z,nodelete $^ $(RUNTIME_LIBS) -o $@

$(SUPPORT_DIR)/include/%: runtime/include/%
	$(call step,COPY) cp $< $@

$(patsubst %,$(BUILD)/runtime/%.c.o,host/attempt array/request loader/try library/front_end): \
    RUNTIME_CODE_FLAGS += -fexceptions

$(BUILD)/runtime/%.c.o: runtime/%.c | need-build
	$(call step,CC) $(CC) $(RUNTIME_FLAGS) $(RUNTIME_CODE_FLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/runtime/%.m.o: runtime/%.m $(MPLC) $(RUNTIME_HEADERS)
	$(call step,MPLC) $(MPLC) $(RUNTIME_MPL_FLAGS) -fPIC -MMD -MP -c $< -o $@
