# The runtime libraries of the back ends whose PE memory lies elsewhere. Each has the common C, its
# own, and the library's MPL compiled with its flag, for the baseline processor alone.

ENTRY_SOURCES := $(addprefix runtime/library/,ctype.c string.c memory.c random.c maths.c)
REMOTE_C_OBJECTS := $(call objects,runtime/backends/remote) $(ENTRY_SOURCES:%=$(BUILD)/%.one.o) \
    $(filter-out $(ENTRY_SOURCES:%=$(BUILD)/%.o),$(COMMON_C_OBJECTS))

$(BUILD)/runtime/%.c.one.o: runtime/%.c | need-build
	$(call step,CC) $(CC) $(RUNTIME_FLAGS) $(RUNTIME_CODE_FLAGS) $(CFLAGS) -DMPL_ONE_VARIANT -MMD -MP -c $< -o $@

# $(call BACKEND,FLAG WITHOUT DASHES,ITS OWN OBJECTS,LIBRARIES)
define BACKEND
runtime: $(SUPPORT_DIR)/libmpl-$1.a $(SUPPORT_DIR)/libmpl-$1.so

$(SUPPORT_DIR)/libmpl-$1.a $(SUPPORT_DIR)/libmpl-$1.so.$(ABI_VERSION): $2 $(REMOTE_C_OBJECTS) \
    $(RUNTIME_MPL_OBJECTS:.o=.$1.o)

$(SUPPORT_DIR)/libmpl-$1.a:
	$$(call step,AR) rm -f $$@; $$(AR) qcs $$@ $$^

$(SUPPORT_DIR)/libmpl-$1.so.$(ABI_VERSION):
	$$(call step,LINK) rm -f $$@; $$(CC) $$(CFLAGS) $$(LDFLAGS) -shared -Wl,-soname,$$(@F),-z,nodelete $$^ \
	    $$(RUNTIME_LIBS) $3 -o $$@

$(SUPPORT_DIR)/libmpl-$1.so: $(SUPPORT_DIR)/libmpl-$1.so.$(ABI_VERSION)
	$$(call step,LN) ln -sf $$(<F) $$@

$(BUILD)/runtime/%.m.$1.o: runtime/%.m $(MPLC) $(RUNTIME_HEADERS)
	$$(call step,MPLC) $(MPLC) --$1 $$(RUNTIME_MPL_FLAGS) -fPIC -MMD -MP -c $$< -o $$@

ifdef CROSS
$2 $(REMOTE_C_OBJECTS) $(SUPPORT_DIR)/libmpl-$1.so.$(ABI_VERSION): private override CC = $(CROSS)gcc
endif
endef

# A back end's fragment adds it with $(eval $(call BACKEND,...)).
