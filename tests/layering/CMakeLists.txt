find_package(Python3 3.11 QUIET COMPONENTS Interpreter)
if(Python3_FOUND AND NOT CLPEAK_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME layering COMMAND ${Python3_EXECUTABLE} -B layering_test.py
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(layering PROPERTIES LABELS layering TIMEOUT 300)
endif()
