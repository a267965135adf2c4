# --gpu: its runtime library, and the OpenCL C that it and the compiler embed.

OPENCL_OBJECTS := $(call objects,runtime/backends/opencl)

$(eval $(call BACKEND,gpu,$(OPENCL_OBJECTS),))

$(OPENCL_OBJECTS) $(BUILD)/compiler/opencl/kernel.o: $(call files,runtime/abi/prelude,*.cl)
$(OPENCL_OBJECTS): $(call files,runtime/backends/opencl/device,*.cl)
