# What each kind of work needs from the system, as PACKAGE=EVIDENCE: the Debian package, and a
# command, header or path that shows it is there.

LLVM_PREFIX ?= /usr/lib/llvm-$(LLVM_VERSION)

NEEDS_build += gcc=cc libc6-dev=stdio.h flex=flex bison=bison \
    llvm-$(LLVM_VERSION)-dev=$(LLVM_CONFIG) llvm-$(LLVM_VERSION)-dev=$(LLVM_PREFIX)/include/llvm-c \
    libsleef-dev=sleef.h libpng-dev=png.h
NEEDS_unit += check=check.h pkg-config=pkg-config
NEEDS_lit += python3=$(PYTHON) llvm-$(LLVM_VERSION)-tools=$(LIT) g++=c++ gfortran=gfortran \
    python3-numpy=/usr/lib/python3/dist-packages/numpy \
    csmith=csmith libcsmith-dev=csmith/csmith.h parasail=parasail_aligner \
    hmmer-examples=/usr/share/doc/hmmer/examples emboss-test=/usr/share/EMBOSS/test
NEEDS_lint += clang-format-$(LLVM_VERSION)=$(CLANG_FORMAT) clang-tidy-$(LLVM_VERSION)=$(CLANG_TIDY)

SETUP := $(filter setup,$(MAKECMDGOALS))
OTHER_GOALS := $(filter-out setup,$(MAKECMDGOALS))

# A newcomer's `make setup demo` should not wait for the tools of testing.
SETUP_KINDS := build $(if $(filter test,$(or $(OTHER_GOALS),test)),unit lit lint)

.PHONY: setup
setup: ## install the missing Debian packages, for the goals that follow or else for testing
	@mk/packages install $(foreach kind,$(SETUP_KINDS),$(NEEDS_$(kind)))

# Rules name these as order-only prerequisites, which also holds them back until `setup` is done.
need-%: $(SETUP)
	@mk/packages $(if $(SETUP),install,check) $(NEEDS_$*)
