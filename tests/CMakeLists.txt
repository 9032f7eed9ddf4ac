# On Windows and macOS the tests stay beside the library and the worker.
if(NOT WIN32 AND NOT APPLE)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endif()
# Here alone, so that the build itself never starts Wine.
if(WIN32 AND CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
  set(CMAKE_CROSSCOMPILING_EMULATOR wine)
endif()

clpeak_system_sources(system_support ${CMAKE_CURRENT_SOURCE_DIR}/support)
add_library(clpeak_test_main OBJECT support/main.cpp ${system_support})
target_include_directories(clpeak_test_main PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(clpeak_test_main PUBLIC doctest::doctest clpeak_warnings)
target_include_directories(clpeak_test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(clpeak_test_main PUBLIC
  DOCTEST_CONFIG_SUPER_FAST_ASSERTS DOCTEST_CONFIG_USE_STD_HEADERS)
# Optimising the tests would take longer than running them.
add_compile_options(-O0)

# These measure in real time, which a test beside them would disturb.
set(measuring_topics
  "^unit.cpu_(bandwidth|compute|gemm|team)$" "^api.(isolation|native_cpu|profile|sustained)$"
  "^host.(signals|threads)$" "^windows")
list(JOIN measuring_topics "|" measuring_topics)

# One CTest test for each <folder>/<topic>_test.cpp.
function(clpeak_add_topics program folder)
  foreach(topic ${ARGN})
    target_sources(${program} PRIVATE ${PROJECT_SOURCE_DIR}/tests/${folder}/${topic}_test.cpp)
    add_test(NAME ${folder}.${topic} COMMAND ${program} --source-file=*/${topic}_test.cpp)
    set_tests_properties(${folder}.${topic} PROPERTIES
      LABELS ${folder} TIMEOUT 300 FAIL_REGULAR_EXPRESSION "test cases: +0 ")
    if("${folder}.${topic}" MATCHES "${measuring_topics}")
      set_tests_properties(${folder}.${topic} PROPERTIES RUN_SERIAL ON)
    endif()
  endforeach()
endfunction()

if(NOT CLPEAK_WITHOUT_CPU)
  add_executable(clpeak_scripted_worker api/scripted_worker.cpp ${system_support})
  target_include_directories(clpeak_scripted_worker PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(clpeak_scripted_worker PRIVATE clpeak::static clpeak_internals)
endif()

function(clpeak_use_scripted_worker program)
  target_compile_definitions(${program} PRIVATE
    CLPEAK_SCRIPTED_WORKER="$<TARGET_FILE:clpeak_scripted_worker>")
  add_dependencies(${program} clpeak_scripted_worker)
endfunction()

if(WIN32 OR APPLE)
  include(WindowsAndMacos.cmake)
  return()
endif()

# Holds our declarations of a vendor's API against its header, where that is found.
function(clpeak_add_declarations topic header)
  find_path(folder ${header} NO_CACHE HINTS /usr/local/cuda/include ${CLPEAK_TOOLS_DIR}/include
            ${CLPEAK_TOOLS_DIR}/targets/${CMAKE_SYSTEM_PROCESSOR}-linux/include)
  if(NOT folder)
    message(STATUS "No unit.${topic}_declarations: ${header} was not found")
    return()
  endif()
  clpeak_add_topics(clpeak_unit_tests unit ${topic}_declarations)
  # Searched last, as the folder may hold other libraries' headers too.
  set_property(SOURCE unit/${topic}_declarations_test.cpp PROPERTY
               COMPILE_OPTIONS -idirafter${folder})
endfunction()

add_executable(clpeak_unit_tests
  support/fake_gpu.cpp support/fake_kernels.cpp support/host_products.cpp)
foreach(backend CUDA OPENCL VULKAN)
  if(CLPEAK_WITHOUT_${backend})
    target_compile_definitions(clpeak_unit_tests PRIVATE CLPEAK_WITHOUT_${backend})
  endif()
endforeach()
# These do a GPU's work.
set_property(SOURCE support/fake_kernels.cpp support/host_products.cpp PROPERTY COMPILE_OPTIONS -O1)
target_link_libraries(clpeak_unit_tests PRIVATE
  clpeak_test_main clpeak::static clpeak_internals nlohmann_json::nlohmann_json)
clpeak_add_topics(clpeak_unit_tests unit expectation learning placement
  allowance environment files gemm gpu_benchmarks gpu_design gpu_faults gpu_levels gpu_memory half
  kernel_store matrix messages
  profile_record report roofline sampler selectors shared_gpu specs suggestion sustain
  transfer
  advice clblast_version compare conditions fleet gate hidden_cards verdict
  report_files host library socket)
if(CLPEAK_WITHOUT_XML)
  target_compile_definitions(clpeak_unit_tests PRIVATE CLPEAK_WITHOUT_XML)
endif()
set_tests_properties(unit.environment PROPERTIES ENVIRONMENT OCL_ICD_FILENAMES=a.so:b.so:c.so)
target_compile_definitions(clpeak_unit_tests PRIVATE
  CLPEAK_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data" CLPEAK_WORKER="$<TARGET_FILE:clpeak_worker>")
clpeak_add_declarations(nvml nvml.h)
if(NOT CLPEAK_WITHOUT_CPU)
  clpeak_add_topics(clpeak_unit_tests unit
    byte_kernels cpu_bandwidth cpu_compute cpu_detection cpu_names cpu_plateaus cpu_ring cpu_team
    cpu_topology profile_ageing)
  clpeak_use_scripted_worker(clpeak_unit_tests)
  clpeak_add_declarations(cblas cblas.h)
  find_library(openblas NAMES libopenblas.so.0 NO_CACHE)
  if(openblas)
    clpeak_add_topics(clpeak_unit_tests unit cpu_gemm)
  else()
    message(STATUS "No unit.cpu_gemm: OpenBLAS was not found")
  endif()
endif()

if(NOT CLPEAK_WITHOUT_CUDA)
  clpeak_add_topics(clpeak_unit_tests unit ptx)
  clpeak_add_declarations(cuda cuda.h)
  clpeak_add_declarations(blaslt cublasLt.h)
  find_program(ptxas ptxas NO_CACHE HINTS /usr/local/cuda/bin ${CLPEAK_TOOLS_DIR}/bin)
  if(CLPEAK_SANITIZE)
    # A sanitizer watches every kernel being written, but cannot see into ptxas.
    set(ptxas true)
  endif()
  if(ptxas)
    add_test(NAME unit.ptxas COMMAND clpeak_unit_tests --no-skip --test-case=ptxas*)
    set_tests_properties(unit.ptxas PROPERTIES LABELS audit ENVIRONMENT CLPEAK_TEST_PTXAS=${ptxas}
                         FAIL_REGULAR_EXPRESSION "test cases: +0 ")
  endif()
endif()

if(NOT CLPEAK_WITHOUT_OPENCL)
  clpeak_add_declarations(clblast clblast_c.h)
endif()

if(NOT CLPEAK_WITHOUT_VULKAN)
  target_sources(clpeak_unit_tests PRIVATE unit/vulkan_barriers_test.cpp)
  clpeak_add_topics(clpeak_unit_tests unit vulkan_shaders)
  if(CLPEAK_VULKAN_MATRICES)
    clpeak_add_topics(clpeak_unit_tests unit vulkan_tiles)
    set_property(SOURCE unit/vulkan_tiles_test.cpp PROPERTY
                 COMPILE_DEFINITIONS CLPEAK_VULKAN_MATRICES)
    target_link_libraries(clpeak_unit_tests PRIVATE clpeak_volk_headers)
  endif()
endif()

add_subdirectory(audit)
add_subdirectory(cpu_kernels)
add_subdirectory(conformance)
add_subdirectory(faults)
add_subdirectory(fuzz)
add_subdirectory(layering)
add_subdirectory(macos)
add_subdirectory(replay)
add_subdirectory(stubs)
add_subdirectory(abi)
add_subdirectory(packaging)
add_subdirectory(tuning)
clpeak_compile_quickly(clpeak_unit_tests <doctest/doctest.h> ../lib/support/format.hpp)

# The tests below measure on the CPU, the one device that every machine has.
if(CLPEAK_WITHOUT_CPU)
  return()
endif()

add_executable(clpeak_api_tests)
target_link_libraries(clpeak_api_tests PRIVATE clpeak_test_main clpeak::clpeak Threads::Threads)
clpeak_use_scripted_worker(clpeak_api_tests)
clpeak_add_topics(clpeak_api_tests api
  arguments isolation measuring native_cpu profile profile_cache sustained)
clpeak_compile_quickly(clpeak_api_tests <doctest/doctest.h>)

add_executable(clpeak_c99_caller api/c99_caller.c)
# Linked as C++, which brings the sanitizer runtime that the library needs.
set_target_properties(clpeak_c99_caller PROPERTIES
  C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
target_compile_options(clpeak_c99_caller PRIVATE -pedantic-errors -Wall -Wextra)
target_link_libraries(clpeak_c99_caller PRIVATE clpeak::clpeak)
add_test(NAME api.c99 COMMAND clpeak_c99_caller)
set_tests_properties(api.c99 PROPERTIES LABELS api TIMEOUT 300)

if(NOT CLPEAK_WITHOUT_CLI)
  add_subdirectory(cli)
endif()

clpeak_add_topics(clpeak_api_tests api wrapper_measuring wrapper_profile wrapper_reports)
set_property(SOURCE api/wrapper_measuring_test.cpp api/wrapper_profile_test.cpp
             api/wrapper_reports_test.cpp PROPERTY UNITY_GROUP tests_api)
add_test(NAME api.wrapper_names
         COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/api/wrapper_names_test.sh
                 ${PROJECT_SOURCE_DIR}/include $<TARGET_FILE:clpeak_static>)
set_tests_properties(api.wrapper_names PROPERTIES LABELS api)

# All that the tests labelled unit, api, cli and quick need, which `./dev test` runs.
add_custom_target(clpeak_quick_tests)
add_dependencies(clpeak_quick_tests
  clpeak_unit_tests clpeak_api_tests clpeak_c99_caller clpeak_conformance)
if(NOT CLPEAK_WITHOUT_CLI)
  add_dependencies(clpeak_quick_tests clpeak_cli)
endif()

if(NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(host)
  add_subdirectory(${PROJECT_SOURCE_DIR}/examples ${PROJECT_BINARY_DIR}/examples)
  if(NOT CLPEAK_SANITIZE)
    add_subdirectory(bench)
  endif()
endif()
