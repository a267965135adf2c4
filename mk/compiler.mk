# The compiler. Generated code lands beside the objects: syntax/parser.y gives "syntax/parser.tab.h",
# and syntax/lexer.l gives "syntax/lexer.yy.h".

LLVM_INCLUDE = $(call once,LLVM_INCLUDE,$(LLVM_CONFIG) --includedir)
LLVM_LIBS = $(call once,LLVM_LIBS,$(LLVM_CONFIG) --link-shared --ldflags --libs)

COMPILER_FLAGS = $(C_DIALECT) -Icompiler -I. -isystem $(BUILD)/compiler -isystem $(LLVM_INCLUDE)
COMPILER_LIBS = -Wl,--as-needed $(LLVM_LIBS) -lpthread -lm

GENERATED_SOURCES := $(patsubst %.y,$(BUILD)/%.tab.c,$(call files,compiler,*.y)) \
    $(patsubst %.l,$(BUILD)/%.yy.c,$(call files,compiler,*.l))
COMPILER_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(call files,compiler,*.c)) \
    $(GENERATED_SOURCES:.c=.o)
COMPILER_MAIN := $(BUILD)/compiler/driver/main.o
COMPILER_ARCHIVE := $(BUILD)/compiler/libcompiler.a
OLD_COMMANDS := mpl mpl_cc mpar mpranlib mplimit
ALIASES := $(addprefix $(BUILD)/bin/,$(OLD_COMMANDS))

.PHONY: compiler
.SECONDARY: $(GENERATED_SOURCES) $(GENERATED_SOURCES:.c=.h)
compiler: $(MPLC) $(ALIASES)

$(MPLC): $(COMPILER_OBJECTS)
	$(call step,LINK) $(CC) $(CFLAGS) $(LDFLAGS) $^ $(COMPILER_LIBS) -o $@

$(ALIASES): | $(MPLC)
	$(call step,LN) ln -sf mplc $@

$(COMPILER_ARCHIVE): $(filter-out $(COMPILER_MAIN),$(COMPILER_OBJECTS))
	$(call step,AR) rm -f $@; $(AR) qcs $@ $^

# -MD, because -MMD would leave out the generated headers.
COMPILE_COMPILER = $(CC) $(COMPILER_FLAGS) $(CFLAGS) -MD -MP -c $< -o $@

$(BUILD)/compiler/%.o: compiler/%.c | need-build $(GENERATED_SOURCES)
	$(call step,CC) $(COMPILE_COMPILER)

$(BUILD)/compiler/%.o: $(BUILD)/compiler/%.c | $(GENERATED_SOURCES)
	$(call step,CC) $(COMPILE_COMPILER) -Wno-unused-function -Wno-unused-parameter

$(BUILD)/%.tab.c $(BUILD)/%.tab.h: %.y | need-build
	$(call step,BISON) bison -Wall -Werror --header=$(BUILD)/$*.tab.h -o $(BUILD)/$*.tab.c $<

$(BUILD)/%.yy.c $(BUILD)/%.yy.h: %.l | need-build
	$(call step,FLEX) flex --header-file=$(BUILD)/$*.yy.h -o $(BUILD)/$*.yy.c $<
