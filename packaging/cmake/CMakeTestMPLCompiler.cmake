# CMake reads this once for each build folder, and stops unless it finds that the compiler works.

execute_process(COMMAND "${CMAKE_MPL_COMPILER}" --print-runtime-dir
    OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
