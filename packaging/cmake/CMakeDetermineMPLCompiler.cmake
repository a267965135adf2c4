# CMake reads this once for each build folder, and the file that it writes on every run.

set(CMAKE_MPL_COMPILER "${MPL_PREFIX}/bin/mplc" CACHE FILEPATH "The MPL compiler")
set(CMAKE_MPL_COMPILER_ENV_VAR MPLC)
include(CMakeFindBinUtils)

# The linker preference is above those of C, C++ and Fortran.
file(WRITE "${CMAKE_PLATFORM_INFO_DIR}/CMakeMPLCompiler.cmake" "
set(CMAKE_MPL_COMPILER [[${CMAKE_MPL_COMPILER}]])
set(CMAKE_MPL_COMPILER_ENV_VAR MPLC)
set(CMAKE_MPL_COMPILER_LOADED 1)
set(CMAKE_MPL_COMPILER_WORKS TRUE)
set(CMAKE_MPL_SOURCE_FILE_EXTENSIONS m)
set(CMAKE_MPL_IGNORE_EXTENSIONS h;o)
set(CMAKE_MPL_LINKER_PREFERENCE 40)
set(CMAKE_MPL_LINKER_PREFERENCE_PROPAGATES 1)
")
