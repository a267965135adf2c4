# Other processors. `make CROSS=aarch64-linux-gnu- BUILD=...` builds a cross compiler: mplc runs
# here, and its runtime and its programs on AArch64.

X86_LEVELS := x86-64 x86-64-v3 x86-64-v4
AARCH64 := BUILD=$(BUILD)/aarch64 CROSS=aarch64-linux-gnu-
CROSS_PATH := $(abspath $(BUILD))/aarch64/tools

NEEDS_lit += qemu-user=qemu-x86_64
NEEDS_aarch64 += qemu-user=qemu-aarch64 libgfortran5:arm64=/usr/lib/aarch64-linux-gnu/libgfortran.so.5 \
    $(foreach tool,g++ gfortran,$(tool)-aarch64-linux-gnu=aarch64-linux-gnu-$(tool))

ifdef CROSS
    NEEDS_build += gcc-aarch64-linux-gnu=$(CROSS)gcc \
        libc6-dev-arm64-cross=/usr/aarch64-linux-gnu/include/stdio.h \
        $(foreach name,sleef png,lib$(name)-dev:arm64=/usr/lib/aarch64-linux-gnu/lib$(name).so)
    BASELINE_CPU := armv8-a
    COMPILER_FLAGS += -DMPLC_CROSS_AARCH64
    LIT_FLAGS += -Dcross=1
    $(RUNTIME_C_OBJECTS) $(SHARED_RUNTIME): private override CC = $(CROSS)gcc
else
    BASELINE_CPU = $(if $(filter aarch64-%,$(shell $(CC) -dumpmachine)),armv8-a,x86-64)
endif

.PHONY: test-x86 test-aarch64

test-x86: all | need-lit ## run the lit tests for SSE2, AVX2 and AVX-512
	+@$(TALLY) $(foreach cpu,$(X86_LEVELS),'$(MAKE) lit LIT_FLAGS=-Dmarch=$(cpu)')

# The tests' cc, c++ and gfortran have to make code for AArch64 too, so nothing is rebuilt under them.
test-aarch64: | need-lit need-aarch64 ## build a cross compiler, and test it under qemu
	@$(MAKE) $(AARCH64) $(SETUP) all
	@mkdir -p $(CROSS_PATH) && for tool in gcc:cc g++:c++ gfortran:gfortran; do \
	    ln -sf /usr/bin/aarch64-linux-gnu-$${tool%:*} $(CROSS_PATH)/$${tool#*:}; done
	+@PATH="$(CROSS_PATH):$$PATH" tests/tools/emulate $(TALLY) \
	    $(foreach suite,lit $(if $(T),,fuzz-quick),'$(MAKE) $(AARCH64) -o all $(suite)')
