file(GLOB pocl /etc/OpenCL/vendors/pocl*.icd)
# A sanitizer would take the driver's crashes for its own findings.
if(NOT pocl OR CLPEAK_WITHOUT_OPENCL OR CLPEAK_WITHOUT_CPU OR CLPEAK_SANITIZE OR CMAKE_CROSSCOMPILING)
  return()
endif()
list(GET pocl 0 pocl)
file(STRINGS ${pocl} pocl_library LIMIT_COUNT 1)

add_library(clpeak_faulty_opencl MODULE opencl_entry.cpp opencl_queries.cpp opencl_work.cpp)
target_include_directories(clpeak_faulty_opencl PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(clpeak_faulty_opencl PRIVATE OpenCL::Headers clpeak_warnings ${CMAKE_DL_LIBS})
target_compile_definitions(clpeak_faulty_opencl PRIVATE CLPEAK_POCL="${pocl_library}")
set_target_properties(clpeak_faulty_opencl PROPERTIES
  UNITY_BUILD "${CLPEAK_UNITY_BUILD}" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
file(GENERATE OUTPUT vendors/faulty.icd CONTENT "$<TARGET_FILE:clpeak_faulty_opencl>\n")

add_executable(clpeak_fault_tests opencl_test.cpp)
target_link_libraries(clpeak_fault_tests PRIVATE clpeak_test_main clpeak::clpeak)
add_dependencies(clpeak_fault_tests clpeak_faulty_opencl)
set(environment OCL_ICD_VENDORS=${CMAKE_CURRENT_BINARY_DIR}/vendors OCL_ICD_PLATFORM_SORT=none
    POCL_CACHE_DIR=${CLPEAK_TEST_CACHE_DIR}/pocl)
add_test(NAME faults.opencl COMMAND clpeak_fault_tests)
set_tests_properties(faults.opencl PROPERTIES
  LABELS faults TIMEOUT 900 RUN_SERIAL ON ENVIRONMENT "${environment}"
  ENVIRONMENT_MODIFICATION OCL_ICD_FILENAMES=unset:)
