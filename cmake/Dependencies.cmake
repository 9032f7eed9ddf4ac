# Finds what each part needs. For a part that cannot be built, CLPEAK_WITHOUT_<PART> says why.

find_package(Threads REQUIRED)
# By name, not as targets, so that the installed package has nothing to find.
set(CLPEAK_SYSTEM_LIBRARIES ${CMAKE_THREAD_LIBS_INIT} ${CMAKE_DL_LIBS})
# What the C++ compiler links and the C compiler does not.
set(CLPEAK_CXX_RUNTIME ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM CLPEAK_CXX_RUNTIME ${CMAKE_C_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_DUPLICATES CLPEAK_CXX_RUNTIME)

# A parent project may have brought its own.
if(NOT TARGET nlohmann_json::nlohmann_json)
  find_package(nlohmann_json 3.11 QUIET)
  if(NOT nlohmann_json_FOUND)
    message(FATAL_ERROR "libclpeak needs nlohmann/json 3.11 or later (Debian: nlohmann-json3-dev)")
  endif()
endif()

foreach(backend CPU CUDA OPENCL VULKAN)
  if(NOT CLPEAK_ENABLE_${backend})
    set(CLPEAK_WITHOUT_${backend} "built with CLPEAK_ENABLE_${backend}=OFF")
  endif()
endforeach()

if(CLPEAK_ENABLE_OPENCL)
  find_package(OpenCLHeaders QUIET)
  if(NOT OpenCLHeaders_FOUND)
    set(CLPEAK_WITHOUT_OPENCL "built without the OpenCL headers (Debian: opencl-c-headers)")
  endif()
endif()

if(CLPEAK_ENABLE_VULKAN)
  # Not cached, so that tools installed later take over at the next configure.
  find_path(CLPEAK_VULKAN_INCLUDE_DIR vulkan/vulkan_core.h NO_CACHE
            HINTS ${CLPEAK_TOOLS_DIR}/include $ENV{VULKAN_SDK}/include)
  find_path(CLPEAK_VOLK_DIR volk.c NO_CACHE HINTS $ENV{VULKAN_SDK}/include PATH_SUFFIXES volk)
  find_program(CLPEAK_GLSLANG NAMES glslang glslangValidator NAMES_PER_DIR NO_CACHE
               HINTS ${CLPEAK_TOOLS_DIR}/bin $ENV{VULKAN_SDK}/bin)
  find_program(CLPEAK_SPIRV_VAL spirv-val NO_CACHE
               HINTS ${CLPEAK_TOOLS_DIR}/bin $ENV{VULKAN_SDK}/bin)
  if(NOT CLPEAK_VULKAN_INCLUDE_DIR)
    set(CLPEAK_WITHOUT_VULKAN "built without the Vulkan headers (Debian: libvulkan-dev)")
  elseif(NOT CLPEAK_VOLK_DIR)
    set(CLPEAK_WITHOUT_VULKAN "built without volk (Debian: libvulkan-volk-dev)")
  elseif(NOT CLPEAK_GLSLANG)
    set(CLPEAK_WITHOUT_VULKAN "built without glslang (Debian: glslang-tools)")
  elseif(NOT CLPEAK_SPIRV_VAL)
    set(CLPEAK_WITHOUT_VULKAN "built without SPIRV-Tools (Debian: spirv-tools)")
  endif()
endif()

if(CLPEAK_BUILD_CLI)
  find_package(CLI11 2.1 QUIET)
  if(NOT CLI11_FOUND)
    set(CLPEAK_WITHOUT_CLI "CLI11 was not found (Debian: libcli11-dev)")
  endif()
else()
  set(CLPEAK_WITHOUT_CLI "CLPEAK_BUILD_CLI=OFF")
endif()

if(CLPEAK_BUILD_TESTS)
  find_package(doctest QUIET)
  if(NOT doctest_FOUND)
    set(CLPEAK_WITHOUT_TESTS "doctest was not found (Debian: doctest-dev)")
  endif()
else()
  set(CLPEAK_WITHOUT_TESTS "CLPEAK_BUILD_TESTS=OFF")
endif()

function(clpeak_print_summary)
  message(STATUS "libclpeak ${CLPEAK_VERSION}")
  foreach(part CPU CUDA OPENCL VULKAN CLI TESTS)
    if(CLPEAK_WITHOUT_${part})
      message(STATUS "  ${part}: no, ${CLPEAK_WITHOUT_${part}}")
    else()
      message(STATUS "  ${part}: yes")
    endif()
  endforeach()
endfunction()
