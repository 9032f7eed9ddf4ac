add_executable(clpeak_conformance conformance_test.cpp)
target_link_libraries(clpeak_conformance PRIVATE clpeak_test_main clpeak::clpeak)
target_sources(clpeak_unit_tests PRIVATE refused_kernels_test.cpp)

# One test of each kind of kernel, for runs that need not repeat the whole catalogue.
set(reduced CLPEAK_TEST_SELECTION=compute.fp32,compute.int8_dot,bandwidth.global.triad)
set(complaints "SYNC-HAZARD;Validation Error;test cases: +0 ")
set(CLPEAK_TEST_CACHE_DIR ${CMAKE_CURRENT_BINARY_DIR}/caches CACHE PATH
    "Where drivers keep the kernels that they compile for the tests")
set(caches ${CLPEAK_TEST_CACHE_DIR})
file(MAKE_DIRECTORY ${caches})

# Further arguments are environment variables.
function(clpeak_add_conformance name backend)
  set(environment CLPEAK_TEST_BACKEND=${backend} POCL_CACHE_DIR=${caches}/pocl
      MESA_SHADER_CACHE_DIR=${caches}/mesa XDG_CACHE_HOME=${caches} ${ARGN})
  if(CLPEAK_SANITIZE AND NOT backend STREQUAL "cpu")
    list(APPEND environment ${reduced}
         LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/driver_leaks.supp)
  endif()
  add_test(NAME conformance.${name} COMMAND clpeak_conformance)
  set_tests_properties(conformance.${name} PROPERTIES
    LABELS conformance SKIP_RETURN_CODE 77 TIMEOUT 1800 RUN_SERIAL ON ENVIRONMENT "${environment}")

  string(TOUPPER ${backend} upper)
  if(backend MATCHES "opencl|vulkan" AND NOT CLPEAK_WITHOUT_${upper})
    add_test(NAME conformance.${name}_kernels
             COMMAND clpeak_unit_tests --no-skip --source-file=*/refused_kernels_test.cpp)
    set_tests_properties(conformance.${name}_kernels PROPERTIES
      LABELS conformance SKIP_RETURN_CODE 77 TIMEOUT 600 ENVIRONMENT "${environment}"
      FAIL_REGULAR_EXPRESSION "${complaints}")
  endif()
endfunction()

# With the drivers and the validation layer that are installed under `prefix`.
function(clpeak_add_vulkan_conformance name prefix)
  set(environment ${ARGN})
  file(GLOB lavapipe ${prefix}/share/vulkan/icd.d/lvp_icd*.json)
  if(lavapipe)
    list(JOIN lavapipe ":" lavapipe)
    list(APPEND environment VK_ICD_FILENAMES=${lavapipe} VK_DRIVER_FILES=${lavapipe})
  endif()
  set(layers ${prefix}/share/vulkan/explicit_layer.d)
  if(EXISTS ${layers}/VkLayer_khronos_validation.json)
    list(APPEND environment VK_LAYER_PATH=${layers} VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation)
  else()
    message(STATUS "conformance.${name} runs unvalidated (Debian: vulkan-validationlayers)")
  endif()
  clpeak_add_conformance(${name} vulkan ${environment})

  if(lavapipe AND NOT CLPEAK_WITHOUT_VULKAN)
    get_test_property(conformance.${name} ENVIRONMENT environment)
    add_test(NAME conformance.${name}_barriers
             COMMAND clpeak_unit_tests --no-skip --source-file=*/vulkan_barriers_test.cpp)
    set_tests_properties(conformance.${name}_barriers PROPERTIES
      LABELS conformance TIMEOUT 300 ENVIRONMENT "${environment}"
      FAIL_REGULAR_EXPRESSION "${complaints}")
  endif()
endfunction()

if(openblas)
  set(blas_tests CLPEAK_TEST_REQUIRED=gemm.fp32,gemm.fp64)
endif()
clpeak_add_conformance(cpu cpu ${blas_tests})
clpeak_add_conformance(cuda cuda)

# CLBlast compiles slowly on PoCL, so one type stands for all.
set(opencl_tests CLPEAK_TEST_SELECTION=compute,matrix,gemm.fp32,bandwidth,transfer,latency)
find_library(clblast NAMES libclblast.so.1 clblast NO_CACHE)
if(clblast)
  list(APPEND opencl_tests CLPEAK_TEST_REQUIRED=gemm.fp32)
endif()
# Intel's GPU driver loads libraries in a way that the sanitizers refuse.
file(GLOB pocl /etc/OpenCL/vendors/pocl*.icd)
if(pocl AND CLPEAK_SANITIZE)
  list(APPEND opencl_tests OCL_ICD_VENDORS=${pocl})
endif()
clpeak_add_conformance(opencl opencl ${opencl_tests})
set_property(TEST conformance.cpu conformance.opencl APPEND PROPERTY LABELS quick)

set(old_layer_synchronisation
    VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT)
file(GLOB newer_lavapipe ${CLPEAK_TOOLS_DIR}/share/vulkan/icd.d/lvp_icd*.json)
if(newer_lavapipe)
  get_directory_property(has_matrices DIRECTORY ${PROJECT_SOURCE_DIR}/lib
                         DEFINITION CLPEAK_VULKAN_MATRICES)
  if(has_matrices)
    set(matrices CLPEAK_TEST_REQUIRED=matrix.fp16,matrix.fp16_f16acc,matrix.int8)
  endif()
  clpeak_add_vulkan_conformance(vulkan ${CLPEAK_TOOLS_DIR} LD_LIBRARY_PATH=${CLPEAK_TOOLS_DIR}/lib
    VK_LAYER_VALIDATE_SYNC=1 VK_LAYER_SYNCVAL_SHADER_ACCESSES_HEURISTIC=1 ${matrices})
  clpeak_add_vulkan_conformance(vulkan_system /usr ${old_layer_synchronisation})
else()
  clpeak_add_vulkan_conformance(vulkan /usr ${old_layer_synchronisation})
endif()

if(pocl AND NOT CLPEAK_WITHOUT_OPENCL AND NOT CLPEAK_SANITIZE)
  target_sources(clpeak_unit_tests PRIVATE opencl_selector_test.cpp opencl_programs_test.cpp)
  target_link_libraries(clpeak_unit_tests PRIVATE OpenCL::Headers)
  add_test(NAME conformance.opencl_selector
           COMMAND clpeak_unit_tests --no-skip --source-file=*/opencl_selector_test.cpp)
  add_test(NAME conformance.opencl_programs
           COMMAND clpeak_unit_tests --no-skip --source-file=*/opencl_programs_test.cpp)
  set_tests_properties(conformance.opencl_selector conformance.opencl_programs PROPERTIES
    LABELS conformance TIMEOUT 300
    ENVIRONMENT "POCL_DEVICES=basic pthread;POCL_CACHE_DIR=${caches}/pocl"
    FAIL_REGULAR_EXPRESSION "${complaints}")
endif()

# Backends without a device here run on stand-ins for their drivers, which never ship.
if(NOT CLPEAK_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  file(GLOB stand_ins CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/stand_ins/*/CMakeLists.txt)
  foreach(stand_in IN LISTS stand_ins)
    cmake_path(GET stand_in PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    add_subdirectory(${folder} ${PROJECT_BINARY_DIR}/tests/stand_ins/${name})
  endforeach()
endif()
