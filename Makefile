# `make` builds build/bin/mplc and its runtime. `make help` lists the other targets.

BUILD ?= build
LLVM_VERSION ?= 19
LLVM_CONFIG ?= llvm-config-$(LLVM_VERSION)
PYTHON ?= /usr/bin/python3
CFLAGS ?= -O2 -g
JOBS ?= $(shell nproc)

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:

C_DIALECT := -std=gnu11 -D_GNU_SOURCE -Wall -Wextra -Werror
MPLC := $(BUILD)/bin/mplc
SUPPORT_DIR := $(BUILD)/lib/mplc

# $(call files,FOLDERS,PATTERN): the matching files at any depth.
files = $(sort $(foreach folder,$(wildcard $1),$(shell find $(folder) -name '$2')))

# $(call once,VARIABLE,COMMAND): runs the command at the first use, so after `setup` has installed it.
once = $(eval $1 := $(shell $2))$($1)

# Starts a recipe with a short line in place of its commands. `make V=1` shows the commands.
ifdef V
    step = mkdir -p $(@D);
else
    step = @printf '  %-6s %s\n' $1 $@; mkdir -p $(@D);
endif

# In order of use: later fragments build on the variables of earlier ones.
CORE_FRAGMENTS := mk/packages.mk mk/compiler.mk mk/runtime.mk mk/test.mk
include $(CORE_FRAGMENTS) $(filter-out $(CORE_FRAGMENTS),$(sort $(wildcard mk/*.mk)))

.PHONY: all objects demo clean help

all: compiler runtime ## build the compiler and its runtime

objects: $(COMPILER_OBJECTS) $(RUNTIME_C_OBJECTS) ## compile the C sources, without linking

demo: all ## build and run a sample
	$(MPLC) run samples/mandelbrot.m

clean: ## remove all that was built
	rm -rf $(BUILD)

help: ## show this list
	@sed -n 's/^\([a-z0-9-]*\):.* ## /\1\t/p' Makefile mk/*.mk | expand -t 15

-include $(call files,$(BUILD)/compiler $(BUILD)/runtime $(BUILD)/tests/unit,*.d)
