# The baseline is of 64-bit Linux, and a sanitizer adds symbols of its own.
if(CLPEAK_SANITIZE OR CMAKE_CROSSCOMPILING OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
  return()
endif()
find_package(Python3 3.11 QUIET COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  message(STATUS "No ABI tests: they need Python 3.11 or later")
  return()
endif()

add_test(NAME abi.headers COMMAND ${Python3_EXECUTABLE} -B abi_baseline.py)
add_test(NAME abi.changes COMMAND ${Python3_EXECUTABLE} -B changes_test.py)
add_test(NAME abi.symbols COMMAND ${Python3_EXECUTABLE} -B symbols_test.py)
set(environment CC=${CMAKE_C_COMPILER}
  CLPEAK_TEST_SHARED=$<TARGET_FILE:clpeak_shared> CLPEAK_TEST_STATIC=$<TARGET_FILE:clpeak_static>)
set_tests_properties(abi.headers abi.changes abi.symbols PROPERTIES
  LABELS abi TIMEOUT 300 ENVIRONMENT "${environment}" WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
