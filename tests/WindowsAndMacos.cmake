# The tests that run on Windows and macOS too.
if(CLPEAK_WITHOUT_CPU)
  return()
endif()

add_executable(clpeak_unit_tests)
target_link_libraries(clpeak_unit_tests PRIVATE
  clpeak_test_main clpeak::static clpeak_internals nlohmann_json::nlohmann_json)
clpeak_add_topics(clpeak_unit_tests unit byte_kernels host library messages socket)
clpeak_add_topics(clpeak_unit_tests host ending)

add_executable(clpeak_api_tests)
target_link_libraries(clpeak_api_tests PRIVATE clpeak_test_main clpeak::clpeak Threads::Threads)
clpeak_add_topics(clpeak_api_tests api isolation measuring native_cpu profile_cache)

if(WIN32)
  clpeak_add_topics(clpeak_unit_tests windows child dll drivers processor_groups saving)
  target_compile_definitions(clpeak_unit_tests PRIVATE
    CLPEAK_ABI_BASELINE="${CMAKE_CURRENT_SOURCE_DIR}/abi/baseline.txt")
else()
  clpeak_add_topics(clpeak_unit_tests unit files)
  clpeak_add_topics(clpeak_unit_tests host killed_host)
endif()
foreach(program clpeak_unit_tests clpeak_api_tests)
  clpeak_use_scripted_worker(${program})
  clpeak_compile_quickly(${program} <doctest/doctest.h>)
endforeach()
add_dependencies(clpeak_unit_tests clpeak_shared)

add_subdirectory(cpu_kernels)

add_executable(clpeak_conformance conformance/conformance_test.cpp)
target_link_libraries(clpeak_conformance PRIVATE clpeak_test_main clpeak::clpeak)
add_test(NAME conformance.cpu COMMAND clpeak_conformance)
set_tests_properties(conformance.cpu PROPERTIES LABELS conformance TIMEOUT 1800 RUN_SERIAL ON
                     ENVIRONMENT "CLPEAK_TEST_BACKEND=cpu;CLPEAK_EXPECT_BACKENDS=cpu")

if(NOT CLPEAK_WITHOUT_CLI)
  add_test(NAME cli.commands COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/cli/cli_test.sh
           $<TARGET_FILE:clpeak_cli> ${CMAKE_CROSSCOMPILING_EMULATOR})
  set_tests_properties(cli.commands PROPERTIES LABELS cli TIMEOUT 300 RUN_SERIAL ON
                       ENVIRONMENT CLPEAK_TEST_SYSTEM=${CMAKE_SYSTEM_NAME})
endif()
