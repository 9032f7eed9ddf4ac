# The backend needs nothing. With a clang for AMD's GPUs, kernels are compiled ahead for
# CLPEAK_HIP_COMPILED_TARGETS; any other GPU gets them from hipRTC.
set(CLPEAK_HIP_TARGETS gfx90a gfx942 gfx950 gfx1030 gfx1100 gfx1201 CACHE STRING
    "The AMD GPUs to compile kernels for ahead, as far as the compiler knows them")
# compiler.cpp gives hipRTC the last options too, and says why.
set(CLPEAK_HIP_OPTIONS -x hip --cuda-device-only --no-gpu-bundle-output -nogpuinc -nogpulib
    -mcode-object-version=5 -O3 -std=c++17 -fno-vectorize -fno-slp-vectorize
    -mllvm -disable-promote-alloca-to-vector)
set(CLPEAK_HIP_COMPILED_TARGETS "")

# amdclang++ is the compiler behind hipcc.
find_program(CLPEAK_HIP_CLANG NO_CACHE NAMES amdclang++ clang++-22 clang++-21 clang++-20 clang++-19
             HINTS $ENV{ROCM_PATH}/bin /opt/rocm/bin)
if(CLPEAK_HIP_CLANG AND CLPEAK_CAN_WRITE_KERNELS)
  set(trial ${PROJECT_BINARY_DIR}/CMakeFiles/hip_trial)
  file(WRITE ${trial}.hip "__attribute__((global)) void trial() {}\n")
  foreach(target IN LISTS CLPEAK_HIP_TARGETS)
    execute_process(RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET COMMAND
      ${CLPEAK_HIP_CLANG} ${CLPEAK_HIP_OPTIONS} --offload-arch=${target} ${trial}.hip -o ${trial})
    if(NOT failed)
      list(APPEND CLPEAK_HIP_COMPILED_TARGETS ${target})
    endif()
  endforeach()
endif()
if(CLPEAK_HIP_TARGETS AND NOT CLPEAK_HIP_COMPILED_TARGETS)
  message(STATUS "HIP kernels are left to hipRTC: to compile them ahead takes ROCm's amdclang++, "
                 "or clang 19 or later with lld (Debian: clang-22, lld-22)")
endif()
