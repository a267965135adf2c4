# The runtime: its C by the system compiler, its MPL by the fresh mplc, both for any CPU.

RUNTIME_FLAGS = $(C_DIALECT) -I. -Iruntime -Iruntime/include
# Results must not depend on the vector width, plural integers wrap, and planes are read as bytes,
# words and scalars by turns. The loops over PEs need the vectoriser in full.
RUNTIME_CODE_FLAGS = -fPIC -fno-semantic-interposition -ffp-contract=off -fwrapv -fno-strict-aliasing \
    -ftree-vectorize $(if $(findstring -fsanitize,$(CFLAGS)),-DMPL_VECTORIZED=)
RUNTIME_MPL_FLAGS = -Wall -Werror -march=$(BASELINE_CPU) -I. -Iruntime
RUNTIME_LIBS = -lpthread -Wl,--as-needed -lsleef -lpng -lm

RUNTIME_C_OBJECTS := $(patsubst %,$(BUILD)/%.o,$(call files,runtime,*.c))
RUNTIME_MPL_OBJECTS := $(patsubst %,$(BUILD)/%.o,$(call files,runtime,*.m))
RUNTIME_OBJECTS := $(RUNTIME_C_OBJECTS) $(RUNTIME_MPL_OBJECTS)
RUNTIME_HEADERS := $(patsubst runtime/%,$(SUPPORT_DIR)/%,$(call files,runtime/include,*.h))
RUNTIME_C_ARCHIVE := $(BUILD)/runtime/libruntime.a

.PHONY: runtime
runtime: $(SUPPORT_DIR)/libmpl.a $(SUPPORT_DIR)/libmpl.so $(RUNTIME_HEADERS)

$(SUPPORT_DIR)/libmpl.a: $(RUNTIME_OBJECTS)
$(RUNTIME_C_ARCHIVE): $(RUNTIME_C_OBJECTS)
$(SUPPORT_DIR)/libmpl.a $(RUNTIME_C_ARCHIVE):
	$(call step,AR) rm -f $@; $(AR) qcs $@ $^

$(SUPPORT_DIR)/libmpl.so: $(RUNTIME_OBJECTS)
	$(call step,LINK) $(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,libmpl.so,-z,nodelete $^ $(RUNTIME_LIBS) -o $@

$(SUPPORT_DIR)/include/%: runtime/include/%
	$(call step,COPY) cp $< $@

$(BUILD)/runtime/library/front_end.c.o: RUNTIME_CODE_FLAGS += -fexceptions

$(BUILD)/runtime/%.c.o: runtime/%.c | need-build
	$(call step,CC) $(CC) $(RUNTIME_FLAGS) $(RUNTIME_CODE_FLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/runtime/%.m.o: runtime/%.m $(MPLC) $(RUNTIME_HEADERS)
	$(call step,MPLC) $(MPLC) $(RUNTIME_MPL_FLAGS) -fPIC -MMD -MP -c $< -o $@
