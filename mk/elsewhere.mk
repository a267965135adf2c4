# The tests of the language, the library and the samples again, on the other back ends.

NEEDS_lit += pocl-opencl-icd=/etc/OpenCL/vendors/pocl.icd oclgrind=oclgrind

RANKS ?= 1 2 3 5 3/tcp
PORTABLE_TESTS := $(or $(T),$(addprefix tests/lit/,conformance library samples))

# $(call lit_on,BACK END,LAUNCHER,MORE FLAGS): a command for the tally.
lit_on = '$(MAKE) lit T="$(PORTABLE_TESTS)" LIT_FLAGS="$(LIT_FLAGS) -Dbackend=$1 -Dlauncher=\"$2\" $3"'

.PHONY: test-gpu test-oclgrind test-mpi

test-gpu: all | need-lit ## run the conformance, library and sample tests, or T, with --gpu
	+@$(TALLY) $(call lit_on,gpu)

test-oclgrind: all | need-lit ## the same on small shapes, under Oclgrind's watch for races
	+@$(TALLY) $(call lit_on,gpu,on-oclgrind,-Dmost_pes=1100)

test-mpi: all | need-lit ## the same with --mpi, on each of RANKS="1 2 3 5 3/tcp"
	+@$(TALLY) $(foreach ranks,$(RANKS),$(call lit_on,mpi,on-ranks $(ranks)))
