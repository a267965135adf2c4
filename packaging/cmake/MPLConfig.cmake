# find_package(MPL) makes MPL a language of the project, for sources that end in .m.

get_filename_component(MPL_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_LIST_DIR}")
enable_language(MPL)

# For C that includes <mpl.h> and calls the runtime itself.
if(NOT TARGET MPL::runtime)
    add_library(MPL::runtime SHARED IMPORTED)
    set_target_properties(MPL::runtime PROPERTIES
        IMPORTED_LOCATION "${MPL_PREFIX}/lib/mplc/libmpl.so.@ABI_VERSION@"
        IMPORTED_SONAME libmpl.so.@ABI_VERSION@
        INTERFACE_INCLUDE_DIRECTORIES "${MPL_PREFIX}/lib/mplc/include")
endif()
