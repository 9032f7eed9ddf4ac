# Finds the Level Zero headers, and a clang that writes SPIR-V by itself.

# Level Zero's drivers all take SPIR-V 1.2. It has no way to ask for unrolling, so clang does that.
set(CLPEAK_SPIRV_FLAGS --target=spirv64v1.2 -cl-std=CL3.0 -O1 -c
    -mllvm --spirv-ext=+SPV_KHR_integer_dot_product)

function(clpeak_check_spirv_clang result candidate)
  set(probe ${PROJECT_BINARY_DIR}/CMakeFiles/spirv_probe)
  file(WRITE ${probe}.cl
       "#if __clang_major__ < 22\n#error\n#endif\nkernel void probe(global int* x) { *x = 1; }\n")
  execute_process(COMMAND ${candidate} ${CLPEAK_SPIRV_FLAGS} ${probe}.cl -o ${probe}.spv
                  RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

find_path(CLPEAK_LEVEL_ZERO_INCLUDE_DIR level_zero/ze_api.h NO_CACHE
          HINTS $ENV{LEVEL_ZERO_V1_SDK_PATH}/include)
find_program(CLPEAK_SPIRV_CLANG NAMES clang-22 clang-23 clang-24 clang NO_CACHE
             VALIDATOR clpeak_check_spirv_clang)
if(NOT CLPEAK_LEVEL_ZERO_INCLUDE_DIR)
  set(CLPEAK_WITHOUT_ONEAPI "built without the Level Zero headers (Debian: libze-dev)")
elseif(NOT CLPEAK_SPIRV_CLANG)
  set(CLPEAK_WITHOUT_ONEAPI "built without clang 22 or later for its SPIR-V (Debian: clang-22)")
elseif(NOT CLPEAK_CAN_WRITE_KERNELS)
  set(CLPEAK_WITHOUT_ONEAPI "cross-built without CMAKE_CROSSCOMPILING_EMULATOR")
endif()
