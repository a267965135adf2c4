# The runtime of --mpi. It is built if there is an MPI, or if `setup` is about to install one.

MPICC ?= mpicc

NEEDS_mpi += libopenmpi-dev=$(MPICC)
NEEDS_lit += $(NEEDS_mpi) openmpi-bin=mpirun
NEEDS_lint += $(NEEDS_mpi)

MPI_COMMAND = $(call once,MPI_COMMAND,$(MPICC) -show)
MPI_INCLUDES = $(patsubst -I%,-isystem %,$(filter -I%,$(MPI_COMMAND)))
MPI_LIBS = $(filter -L% -l% -Wl% -pthread,$(MPI_COMMAND))
MPI_FLAGS_FILE := $(SUPPORT_DIR)/libmpl-mpi.flags

$(BUILD)/lint/runtime/backends/mpi/link.ok: RUNTIME_FLAGS += $(MPI_INCLUDES)

ifndef CROSS
ifneq ($(shell command -v $(MPICC))$(and $(SETUP),$(filter lit,$(SETUP_KINDS))),)
$(eval $(call BACKEND,mpi,$(call objects,runtime/backends/mpi) \
    $(BUILD)/runtime/backends/threads/realign.c.o,$$(MPI_LIBS)))

$(BUILD)/runtime/backends/mpi/link.c.o: $(MPI_FLAGS_FILE)
$(BUILD)/runtime/backends/mpi/link.c.o: private RUNTIME_FLAGS += $(MPI_INCLUDES)

# It changes only when another MPI is chosen.
$(MPI_FLAGS_FILE): need-mpi
	@mkdir -p $(@D); echo '$(MPI_LIBS)' | cmp -s - $@ || echo '$(MPI_LIBS)' > $@
endif
endif
