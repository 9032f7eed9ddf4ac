# Two ways to compile the standard library's headers less often. Neither is for kernels/cpu/:
# what is compiled there under an instruction set's flags must not mix with other code.

set(CLPEAK_COMMON_HEADERS
  <algorithm> <array> <chrono> <cmath> <filesystem> <functional> <future> <map> <memory> <optional>
  <set> <span> <sstream> <string> <variant> <vector>)

# Call it once the target has all its sources. Further arguments are headers to precompile too.
# Under CLPEAK_UNITY_BUILD, each folder's sources become one translation unit.
function(clpeak_compile_quickly target)
  target_precompile_headers(${target} PRIVATE ${CLPEAK_COMMON_HEADERS} ${ARGN})
  # A compiler cache may restore the header with another date.
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-Xclang -fno-pch-timestamp>")
  set_target_properties(${target} PROPERTIES
    UNITY_BUILD "${CLPEAK_UNITY_BUILD}" UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source PARENT_PATH folder)
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${folder})
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_property(SOURCE ${source} PROPERTY UNITY_GROUP ${group})
    # A precompiled header fits only the options that it was made with.
    get_property(own_options SOURCE ${source} PROPERTY COMPILE_OPTIONS)
    if(own_options)
      set_property(SOURCE ${source} PROPERTY SKIP_PRECOMPILE_HEADERS ON)
    endif()
  endforeach()
endfunction()
