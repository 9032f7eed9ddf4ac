# Stand-ins for vendors' libraries, in a folder that only one test's loader searches.
if(CLPEAK_WITHOUT_CUDA OR CLPEAK_WITHOUT_OPENCL)
  return()
endif()
set(folder ${CMAKE_CURRENT_BINARY_DIR}/libraries)

# Further arguments are sources.
function(clpeak_add_stub name)
  add_library(clpeak_stub_${name} MODULE ${ARGN})
  target_link_libraries(clpeak_stub_${name} PRIVATE clpeak_internals clpeak_warnings)
  set_target_properties(clpeak_stub_${name} PROPERTIES OUTPUT_NAME ${name} SUFFIX .so.1
    LIBRARY_OUTPUT_DIRECTORY ${folder} CXX_VISIBILITY_PRESET default)
  add_dependencies(clpeak_unit_tests clpeak_stub_${name})
endfunction()
clpeak_add_stub(cuda cuda_cards.cpp cuda_defaults.cpp)
clpeak_add_stub(nvidia-ml nvml.cpp)

# The loader stops at an empty file, which hides an installed library.
foreach(name clblast.so clblast.so.1 cublasLt.so cublasLt.so.11 cublasLt.so.12 cublasLt.so.13)
  file(WRITE ${folder}/lib${name} "")
endforeach()
file(WRITE ${folder}/no_nvml/libnvidia-ml.so.1 "")

target_sources(clpeak_unit_tests PRIVATE stubs_test.cpp)
add_test(NAME unit.stubs COMMAND clpeak_unit_tests --no-skip --test-case=stubs:*)
add_test(NAME unit.no_nvml COMMAND clpeak_unit_tests --no-skip --test-case=no?NVML:*)
set_tests_properties(unit.stubs unit.no_nvml PROPERTIES
  LABELS unit TIMEOUT 300 FAIL_REGULAR_EXPRESSION "test cases: +0 ")
set_tests_properties(unit.stubs PROPERTIES ENVIRONMENT LD_LIBRARY_PATH=${folder})
set_tests_properties(unit.no_nvml PROPERTIES ENVIRONMENT LD_LIBRARY_PATH=${folder}/no_nvml)
