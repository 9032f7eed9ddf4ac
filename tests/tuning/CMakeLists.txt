add_executable(clpeak_crew_child crew_child.cpp)
target_link_libraries(clpeak_crew_child PRIVATE clpeak::clpeak clpeak_warnings)

add_executable(clpeak_tuning_tests)
add_dependencies(clpeak_tuning_tests clpeak_crew_child)
target_link_libraries(clpeak_tuning_tests PRIVATE clpeak_test_main clpeak::clpeak Threads::Threads)
target_compile_definitions(clpeak_tuning_tests PRIVATE
  CLPEAK_CREW_CHILD="$<TARGET_FILE:clpeak_crew_child>"
  CLPEAK_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/data")
set(topics clblast_files crew database harm look_up routines shapes steps tiles timing
    user_database)
if(NOT CLPEAK_WITHOUT_TUNER)
  list(APPEND topics reference)
  target_include_directories(clpeak_tuning_tests PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(clpeak_tuning_tests PRIVATE clpeak_tune_problems)
endif()
foreach(topic IN LISTS topics)
  target_sources(clpeak_tuning_tests PRIVATE ${topic}_test.cpp)
  add_test(NAME tuning.${topic} COMMAND clpeak_tuning_tests --source-file=*/${topic}_test.cpp)
  set_tests_properties(tuning.${topic} PROPERTIES
    LABELS tuning TIMEOUT 300 FAIL_REGULAR_EXPRESSION "test cases: +0 ")
endforeach()
set_target_properties(clpeak_tuning_tests PROPERTIES UNITY_BUILD "${CLPEAK_UNITY_BUILD}")

# With CLBlast's header, but none of its code.
if(NOT CLPEAK_WITHOUT_TUNER)
  add_executable(clpeak_multiplier_tests multiplier_test.cpp fake_clblast.cpp)
  target_compile_definitions(clpeak_multiplier_tests PRIVATE CL_TARGET_OPENCL_VERSION=120)
  target_include_directories(clpeak_multiplier_tests SYSTEM PRIVATE
    $<TARGET_PROPERTY:clpeak_clblast,INTERFACE_INCLUDE_DIRECTORIES>)
  target_link_libraries(clpeak_multiplier_tests PRIVATE
    clpeak_test_main clpeak::clpeak Threads::Threads)
  add_test(NAME tuning.multiplier COMMAND clpeak_multiplier_tests)
  set_tests_properties(tuning.multiplier PROPERTIES LABELS tuning TIMEOUT 300)
endif()

find_package(Python3 3.11 QUIET COMPONENTS Interpreter)
file(GLOB pocl /etc/OpenCL/vendors/pocl*.icd)
# A sanitizer's runtime must come before any preloaded library.
if(CLPEAK_WITHOUT_TUNER OR CLPEAK_WITHOUT_CPU OR CLPEAK_SANITIZE OR NOT Python3_FOUND OR NOT pocl)
  return()
endif()

add_library(clpeak_faulty_kernels MODULE faulty_kernels.cpp)
target_link_libraries(clpeak_faulty_kernels PRIVATE clpeak_clblast clpeak_warnings ${CMAKE_DL_LIBS})
add_executable(clpeak_clblast_answers answers.cpp)
target_include_directories(clpeak_clblast_answers PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(clpeak_clblast_answers PRIVATE clpeak_tune_problems)
# Only its name matters, by which a look-up knows the version.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(clpeak_newer_clblast MODULE ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
set_target_properties(clpeak_newer_clblast PROPERTIES OUTPUT_NAME clblast SUFFIX .so.1.6.3
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
list(GET pocl 0 pocl)
set(environment CLPEAK_TEST_BUILD=${PROJECT_BINARY_DIR} OCL_ICD_VENDORS=${pocl}
    POCL_CACHE_DIR=${CLPEAK_TEST_CACHE_DIR}/pocl XDG_CACHE_HOME=${CLPEAK_TEST_CACHE_DIR}
    CLPEAK_TEST_FAULTY=$<TARGET_FILE:clpeak_faulty_kernels>
    CLPEAK_TEST_NEWER_CLBLAST=$<TARGET_FILE:clpeak_newer_clblast>)
foreach(topic answers commands search)
  add_test(NAME tuning.${topic} COMMAND ${Python3_EXECUTABLE} -B ${topic}_test.py)
  set_tests_properties(tuning.${topic} PROPERTIES LABELS tuning TIMEOUT 900 COST 60
    ENVIRONMENT "${environment}" WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endforeach()
